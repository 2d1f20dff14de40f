import type { ConnectError } from '@/lib/adapters/connect/errors'
import type { Claim } from '@/lib/adapters/records/status'
import { orderToSpend, type Facts, type SafetyState } from './facts'
import { backoffKeyOf, type ReconcileStep } from './steps'

/** Connect queues a write before its validation and again after it, so a removal has to let that much time pass. */
export const VALIDATION_MS = 1000

/** Gives the step if it is safe on these facts. Otherwise it gives the check that must come first, or nothing yet. */
export function guard(step: ReconcileStep, facts: Facts): ReconcileStep | undefined {
  const { confirmedOrder, unanswered, removableAt = 0 } = facts.safety
  const removes = backoffKeyOf(step) === 'removal'
  if (removes && facts.now < removableAt) return undefined

  // The registry and control topics are read separately, so a tombstone or a newer record may still be unread.
  const order = facts.declared.kind === 'absent' ? facts.declared.order?.id : orderToSpend(facts)
  if (order && order !== confirmedOrder && step.kind !== 'demote') return { kind: 'confirm-order', order }
  // Without an applied claim, only the config says whose connector this is.
  if (facts.oldConfig && facts.claim?.phase !== 'applied') return { kind: 'reread-config' }
  // A create or an update that Connect carried out after the removal would undo it.
  if (removes && unanswered) return { kind: 'await-queue' }
  return step
}

/** A claim is written before any call to Connect, so a name with a claim may have a former leader's call under way. */
export const initialSafety = (claim: Claim | undefined): SafetyState => ({ unanswered: claim && 'former-leader' })

/** A confirmed order holds for the one step that follows. */
export function afterSuccess({ unanswered, removableAt }: SafetyState, step: ReconcileStep, now: number): SafetyState {
  if (step.kind === 'confirm-order') return { unanswered, removableAt, confirmedOrder: step.order }
  if (step.kind === 'await-queue') return { removableAt: now + VALIDATION_MS }
  return { unanswered: backoffKeyOf(step) === 'config' ? undefined : unanswered, removableAt }
}

/** Connect may still carry out a write that failed, unless it has rejected it. */
export function afterFailure(state: SafetyState, step: ReconcileStep, { code }: ConnectError): SafetyState {
  const mayLand = backoffKeyOf(step) === 'config' && code !== 'rejected'
  return { unanswered: mayLand ? 'ours' : state.unanswered, removableAt: state.removableAt }
}

/** Once a name is in sync, what a former leader sent for it counts as carried out. */
export const afterSync = (state: SafetyState): SafetyState =>
  state.unanswered === 'former-leader' ? { removableAt: state.removableAt } : state
