import type { Live } from '@/lib/adapters/records/declared'
import type { Revision } from '@/lib/adapters/records/revision'
import { isForeign, type Claim, type Replaced, type Restarts } from '@/lib/adapters/records/status'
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
  type Concern,
  type Facts,
} from './facts'
import { restartSteps } from './restarts'

/** A step that calls Connect. `repair` puts back what someone changed there. */
export type CallStep =
  | { kind: 'create' | 'update' | 'set-state'; live: Live; repair: boolean }
  | { kind: 'delete' }
  /** Restarts whatever has failed. */
  | { kind: 'restart' }
  /** Drops an intent once Connect confirms that it came to nothing. */
  | { kind: 'abandon' }

/** A step that only writes the claim. */
export type ClaimStep =
  /**
   * Takes a connector that has this record's config, or else that of the intent that has `landed`. Unless `stateDone`,
   * its run state is still to be asked for.
   */
  | { kind: 'claim'; record: Revision; stateDone: boolean; maskedKeys?: string[]; landed?: Replaced }
  /** Brings the claim up to date with a record that needs no call. */
  | { kind: 'note'; record: Revision }
  /** Notes that Connect has the config that a restore asked for. */
  | { kind: 'restored'; revision: string | undefined }
  /** Plans, calls off or forgets automatic restarts. */
  | { kind: 'schedule'; restarts: Restarts | undefined }
  /** Turns a claim from another Kafka cluster into an intent. */
  | { kind: 'demote' }
  /** Seals all the claim's secrets with the current key: those of an older key, and those that it holds in clear. */
  | { kind: 'reseal' }
  /** Drops the claim, and leaves whatever Connect has. */
  | { kind: 'release' }

export type Step = CallStep | ClaimStep

const CONCERNS: Partial<Record<Step['kind'], Concern>> = {
  create: 'config',
  update: 'config',
  'set-state': 'state',
  delete: 'removal',
  abandon: 'removal',
  restart: 'restart',
}

export const concernOf = (step: Step): Concern | undefined => CONCERNS[step.kind]
export const isRepair = (step: Step): boolean => 'repair' in step && step.repair

/** The next step for one name, if there is one. The caller makes sure that the cluster is not halted. */
export function plan(facts: Facts): Step | undefined {
  const mustWait = (step: Step): boolean =>
    facts.deferred.some((concern) => concern === concernOf(step) || (concern === 'repair' && isRepair(step)))
  return wantedSteps(facts).find((step) => !mustWait(step))
}

function wantedSteps(facts: Facts): Step[] {
  const { declared, claim, actual } = facts
  if (claim && isForeign(claim, facts.kafkaClusterId)) return [{ kind: 'demote' }]
  if (facts.claimOutdated && facts.claimed) return [{ kind: 'reseal' }]
  if (declared.kind === 'frozen' || awaitsAdmin(facts)) return []
  if (declared.kind === 'absent') return claim && declared.order ? removal(facts, claim, declared.order.order) : []
  if (!actual) return []

  const spend: Step[] = claim && orderToSpend(facts) ? [{ kind: 'note', record: claim.record }] : []
  const steps = claim?.phase === 'applied' ? upkeep(facts, declared, claim, actual) : arrival(facts, declared, actual)
  return [...spend, ...steps]
}

function removal(facts: Facts, claim: Claim, order: 'delete' | 'release'): Step[] {
  const { actual } = facts
  if (order === 'release') return [{ kind: 'release' }]
  if (!actual) return []
  if (claim.phase === 'applied') return [{ kind: 'delete' }]
  if (!actual.exists) return [{ kind: 'abandon' }]
  // Without its key, an intent cannot tell its own connector from a stranger. The order waits for the key.
  if (!actual.config || !facts.claimed) return []
  return [{ kind: isOurs(facts) ? 'delete' : 'release' }]
}

/** A live record with no claim, or a mere intent. A connector with any other config is a conflict, unless adopted. */
function arrival(facts: Facts, live: Live, actual: Actual): Step[] {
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
    // An intent, then the write. The claim follows once Connect has the intent's config.
    const intended = facts.claim?.record.revision === live.record.revision
    return [intended ? { kind: 'update', live, repair: false } : { kind: 'note', record: live.record }]
  }
  const shown = runStateOf(actual.status)
  const landed = matchesClaim(facts) ? undefined : facts.landed
  const stateDone = (landed ?? record).state === 'running' || shown === 'paused' || shown === 'stopped'
  return [{ kind: 'claim', record, stateDone, ...(landed && { landed }) }]
}

function upkeep(facts: Facts, live: Live, claim: Claim, actual: Actual): Step[] {
  const { record } = live
  const changed = configChanged(facts, live)
  const repairs = facts.drift === 'repair'
  const restoring = awaitsRestore(facts, live)
  const outdated =
    changed || claim.record.revision !== record.revision || (claim.kafkaClusterId === null && !!facts.kafkaClusterId)
  const note: Step[] = outdated ? [{ kind: 'note', record }] : []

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
  const state: Step[] =
    asked || (repairs && stateDrift(facts, live) === 'resumed') ? [{ kind: 'set-state', live, repair: !asked }] : []

  // Brake before a new config starts, and resume only after the old one has gone.
  const steps = record.state === 'running' ? [...config, ...state] : [...state, ...config]
  return [...steps, ...restartSteps(facts, live, claim)]
}
