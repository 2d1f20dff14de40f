import type { Live } from '@/lib/adapters/records/declared'
import { isForeign, type Claim } from '@/lib/adapters/records/status'
import type { Actual } from '@/lib/domain/connector/actual'
import { diffConfigs, sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import {
  adoptionOf,
  awaitsAdmin,
  awaitsRestore,
  configChanged,
  isOurs,
  keysToSend,
  matchesClaim,
  orderToSpend,
  stateDrift,
  type Facts,
} from './facts'
import { restartSteps } from './restarts'
import { guard } from './safety'
import { backoffKeyOf, isRepair, type ReconcileStep } from './steps'

/**
 * Gives the next step for one name, or none if the name is up to date or has to wait. It does no I/O and reads no
 * clock, so that a test can run every rule through any order of events. It promises that:
 *
 * - A connector is changed only under a claim, and claimed only if its config or an admin shows that it is ours.
 * - A connector is deleted only on an order. A missing record is not an order, since a topic can be emptied.
 * - A pause or stop that was made directly in Connect is never undone, since it may be someone's emergency measure.
 * - Nothing is done on a halted or read-only cluster, or for a record that is frozen or waits for an admin.
 */
export function plan(facts: Facts): ReconcileStep | undefined {
  if (facts.halted || facts.readOnly) return undefined
  const isDeferred = (step: ReconcileStep): boolean =>
    facts.deferred.some((key) => key === backoffKeyOf(step) || (key === 'repair' && isRepair(step)))
  const step = wantedSteps(facts).find((each) => !isDeferred(each))
  return step && guard(step, facts)
}

function wantedSteps(facts: Facts): ReconcileStep[] {
  const { declared, claim, actual } = facts
  if (claim && isForeign(claim, facts.kafkaClusterId)) return [{ kind: 'demote' }]
  if (facts.claimOutdated && facts.claimed) return [{ kind: 'reseal' }]
  if (declared.kind === 'frozen' || awaitsAdmin(facts)) return []
  if (declared.kind === 'absent') return claim && declared.order ? removalSteps(facts, claim, declared.order.order) : []
  if (!actual) return []

  const spend: ReconcileStep[] = claim && orderToSpend(facts) ? [{ kind: 'note', record: claim.record }] : []
  const steps =
    claim?.phase === 'applied' ? claimedSteps(facts, declared, claim, actual) : unclaimedSteps(facts, declared, actual)
  return [...spend, ...steps]
}

function removalSteps(facts: Facts, claim: Claim, order: 'delete' | 'release'): ReconcileStep[] {
  const { actual } = facts
  if (order === 'release') return [{ kind: 'release' }]
  if (!actual) return []
  if (claim.phase === 'applied') return [{ kind: 'delete' }]
  if (!actual.exists) return [{ kind: 'abandon' }]
  // Without its key, an intent cannot tell its own connector from someone else's. The order waits for the key.
  if (!actual.config || !facts.claimed) return []
  return [{ kind: isOurs(facts) ? 'delete' : 'release' }]
}

/** The steps for a live record with no claim, or only an intent. A connector with any other config is a conflict, unless adopted. */
function unclaimedSteps(facts: Facts, live: Live, actual: Actual): ReconcileStep[] {
  if (!actual.exists) return [{ kind: 'create', live, repair: false }]
  if (!actual.config) return []

  const adoption = adoptionOf(facts, live)
  if (adoption && !adoption.overwrite) {
    // The record was made from this connector, run state and all, so the two differ only where Connect masks.
    const maskedKeys = diffConfigs(live.config, actual.config).map(({ key }) => key)
    return [{ kind: 'claim', record: live.record, stateDone: true, maskedKeys }]
  }

  // The intent comes first: the registry may have moved on since a create that was never noted.
  const ours = isOurs(facts) ? facts.claim?.record : undefined
  const record = ours ?? (sameConfig(live.config, actual.config) ? live.record : undefined)
  if (!record) {
    if (!adoption) return []
    // The intent is written before the update. The claim follows once Connect has the intent's config.
    const intended = facts.claim?.record.revision === live.record.revision
    return [intended ? { kind: 'update', live, repair: false } : { kind: 'note', record: live.record }]
  }
  const shown = runStateOf(actual.status)
  const earlierIntent = matchesClaim(facts) ? undefined : facts.earlierIntent
  const stateDone = (earlierIntent ?? record).state === 'running' || shown === 'paused' || shown === 'stopped'
  return [{ kind: 'claim', record, stateDone, ...(earlierIntent && { earlierIntent }) }]
}

function claimedSteps(facts: Facts, live: Live, claim: Claim, actual: Actual): ReconcileStep[] {
  const { record } = live
  const changed = configChanged(facts, live)
  const repairs = facts.drift === 'repair'
  const restoring = awaitsRestore(facts, live)
  const outdated =
    changed || claim.record.revision !== record.revision || (claim.kafkaClusterId === null && !!facts.kafkaClusterId)
  const note: ReconcileStep[] = outdated ? [{ kind: 'note', record }] : []

  if (!actual.exists) {
    if (changed || restoring) return [{ kind: 'create', live, repair: false }]
    return repairs ? [...note, { kind: 'create', live, repair: true }] : note
  }
  if (!actual.config && !actual.broken) return []

  // A connector that Connect cannot read still takes a new config, which may be its cure.
  const differs = actual.config ? !sameConfig(live.config, actual.config, claim.ignoredKeys) : changed
  // Connect masks these keys, so only the claim can tell that one of them has changed.
  const maskedChange = keysToSend(facts, live.config).some((key) => claim.ignoredKeys.includes(key))
  let config = note
  if ((changed || restoring) && (differs || maskedChange)) config = [{ kind: 'update', live, repair: false }]
  else if (differs && repairs) config = [...note, { kind: 'update', live, repair: true }]
  else if (restoring && actual.config) config = [...note, { kind: 'restored', revision: record.restoreRevision }]

  const asked = claim.stateRevision !== record.stateRevision
  const state: ReconcileStep[] =
    asked || (repairs && stateDrift(facts, live) === 'resumed') ? [{ kind: 'set-state', live, repair: !asked }] : []

  // A pause goes before a new config and a resume after it, so that no unwanted config ever runs.
  const steps = record.state === 'running' ? [...config, ...state] : [...state, ...config]
  return [...steps, ...restartSteps(facts, live, claim)]
}
