import { createHash } from 'node:crypto'
import type { Live } from '@/lib/adapters/records/declared'
import { isForeign, seenOf, type Seen } from '@/lib/adapters/records/status'
import { sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import { shownDrift } from '@/lib/worker/observe/seen'
import { awaitsAdmin, configChanged, stateDrift, type Facts } from '@/lib/worker/plan/facts'
import type { ReconcileStep } from '@/lib/worker/plan/steps'
import type { ReconcileContext } from '@/lib/worker/reconcile-context'
import { recordEvent, type WorkerEvent } from './events'
import { redactorFor } from './redact'

/** A drift, `none`, or undefined while the facts do not show which. */
type DriftCheck = Omit<WorkerEvent, 'action'> | 'none' | undefined

const hash = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20)

async function checkConfig({ leader, facts }: ReconcileContext, live: Live): Promise<DriftCheck> {
  const { actual, claim } = facts
  if (configChanged(facts, live)) return undefined
  if (!actual?.exists) return { comment: 'Deleted directly in Kafka Connect.' }
  if (!actual.config) return undefined
  if (sameConfig(live.config, actual.config, claim?.ignoredKeys)) return 'none'
  const changes = shownDrift(facts, await redactorFor(leader.cluster.plugins, facts))
  return { comment: 'Changed directly in Kafka Connect.', changes }
}

function checkState(facts: Facts, live: Live): DriftCheck {
  if (facts.awaitingState || facts.claim?.stateRevision !== live.record.stateRevision) return undefined
  const shown = runStateOf(facts.actual?.status)
  if (!stateDrift(facts, live)) return shown && 'none'
  const verb = shown === 'paused' ? 'Paused' : shown === 'stopped' ? 'Stopped' : 'Resumed'
  return { comment: `${verb} directly in Kafka Connect.` }
}

/**
 * Puts each drift into history once, before any repair. Resolves to what the seen record has to note, if that has
 * changed. A crash before it does repeats the event, with the same id. Drifts are told apart by their masked
 * changes, since a hash of a secret could be guessed at.
 */
export async function recordDrift(context: ReconcileContext): Promise<Seen['recorded']> {
  const { leader, name, facts } = context
  const { declared, claim } = facts
  if (declared.kind !== 'live' || claim?.phase !== 'applied' || !facts.actual) return undefined
  if (awaitsAdmin(facts) || isForeign(claim, facts.kafkaClusterId)) return undefined

  const checks = { config: await checkConfig(context, declared), state: checkState(facts, declared) }
  const recorded = { events: 0, ...seenOf(leader.runtime.status, leader.cluster.name, name)?.recorded }
  let changed = false
  for (const aspect of ['config', 'state'] as const) {
    const drift = checks[aspect]
    const mark = drift === 'none' ? undefined : drift && hash(drift)
    if (!drift || mark === recorded[aspect]) continue
    changed = true
    recorded[aspect] = mark
    if (drift === 'none') continue
    const id = hash(leader.cluster.name, name, declared.offset, mark, recorded.events++)
    await recordEvent(context, { id, action: 'drift', ...drift })
  }
  return changed ? recorded : undefined
}

/** Call after a repair, with the facts from before it. */
export async function recordRepair(step: ReconcileStep, context: ReconcileContext): Promise<void> {
  const { leader, facts } = context
  if (step.kind === 'create') return recordEvent(context, { action: 'repair', comment: 'Created again.' })
  if (step.kind === 'set-state')
    return recordEvent(context, { action: 'repair', comment: `Put back to ${step.live.record.state}.` })
  const drift = shownDrift(facts, await redactorFor(leader.cluster.plugins, facts))
  const changes = drift?.map(({ key, before, after }) => ({ key, before: after, after: before }))
  return recordEvent(context, { action: 'repair', changes })
}
