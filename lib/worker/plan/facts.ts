import { fingerprintOf, type Adoption } from '@/lib/adapters/records/adoption'
import { isSamePosition, type Removed } from '@/lib/adapters/records/control'
import { isHeld, type Declared, type Live } from '@/lib/adapters/records/declared'
import type { Claim, Replaced } from '@/lib/adapters/records/status'
import { stopMeansPause } from '@/lib/domain/catalog/camel/reading'
import type { Actual } from '@/lib/domain/connector/actual'
import type { Config } from '@/lib/domain/connector/config'
import { diffConfigs, sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import type { BackoffKey } from './steps'

/** What a leader remembers of one name's earlier steps, for the rules in `safety.ts`. */
export interface SafetyState {
  /** Set while Connect may still carry out a create or an update: ours that got no answer, or a former leader's. */
  unanswered?: 'ours' | 'former-leader'
  /** No removal starts before this time, on the clock of `Facts.now`. */
  removableAt?: number
  /** The order for which the registry and control topics have just been read to their ends. */
  confirmedOrder?: string
}

export interface RestartPolicy {
  enabled: boolean
  firstSeconds: number
  longestSeconds: number
  resetSeconds: number
}

/** Everything that the plan for one name depends on, as plain values. The reconciler gathers it anew for each step. */
export interface Facts {
  declared: Declared
  removed?: Removed
  claim?: Claim
  /** The claim's config, opened. Missing if its key is gone. */
  claimed?: Config
  /** The claim holds a secret that the current key does not seal. */
  claimOutdated?: boolean
  /** Missing while Connect is away, and after a write whose outcome is unknown. */
  actual?: Actual
  /** Connect has the config of this earlier intent. */
  earlierIntent?: Replaced
  /** The config in `actual` was read in an earlier pass than the last. */
  oldConfig: boolean
  safety: SafetyState
  /** Claims were made on another Kafka cluster than Connect's, and no admin has accepted this one. */
  halted: boolean
  readOnly: boolean
  kafkaClusterId: string | null
  /** False for a Connect before 3.5. */
  canStop: boolean
  drift: 'repair' | 'report'
  review: boolean
  /** Connect has yet to show a run state that we asked for. */
  awaitingState: boolean
  /** The status may be that of the previous config. */
  staleStatus: boolean
  autoRestart: RestartPolicy
  /** In epoch milliseconds, since what is planned by it outlives the process. */
  time: number
  /** In milliseconds on this process's monotonic clock. */
  now: number
  /** The groups of steps that are backing off. */
  deferred: readonly BackoffKey[]
}

export const awaitsAdmin = ({ declared, claim, review }: Facts): boolean => isHeld(declared, claim, review)

/** An order that a live record has overtaken, and that the claim has yet to note as spent. */
export function orderToSpend({ declared, removed, claim }: Facts): string | undefined {
  if (declared.kind !== 'live' || !removed || claim?.spentOrders.includes(removed.id)) return undefined
  // An order about this very record is only ahead of its tombstone. The same revision can be produced again.
  const sameRecord = removed.record?.revision === declared.record.revision && isSamePosition(removed, declared)
  return sameRecord ? undefined : removed.id
}

/** The registry asks for another config than the one last applied, or it may. Revisions also change with the run state. */
export function configChanged({ claim, claimed }: Facts, live: Live): boolean {
  return !claimed || !!claim?.unsureKeys || !sameConfig(claimed, live.config)
}

/** The keys in which the record differs from what we have sent to Connect, or may have. */
export function keysToSend({ claim, claimed }: Facts, config: Config): string[] {
  return [...new Set([...(claim?.unsureKeys ?? []), ...diffConfigs(claimed ?? {}, config).map(({ key }) => key)])]
}

/** Someone has asked for the record's config to be put back, and that is still to be done. */
export function awaitsRestore({ claim }: Facts, { record }: Live): boolean {
  return record.restoreRevision !== undefined && record.restoreRevision !== claim?.restored
}

/** Connect has the config that the claim holds. */
export function matchesClaim({ claim, claimed, actual }: Facts): boolean {
  return !!claimed && !!actual?.config && sameConfig(claimed, actual.config, claim?.ignoredKeys)
}

/** The connector in Connect comes from a create of ours, under this intent or one that it replaced. */
export const isOurs = (facts: Facts): boolean => matchesClaim(facts) || !!facts.earlierIntent

/** An admin's adoption, if Connect has the very connector that the admin saw. It gives no right to any other. */
export function adoptionOf({ actual, kafkaClusterId }: Facts, { adopts }: Live): Adoption | undefined {
  return adopts && actual?.config && fingerprintOf(kafkaClusterId, actual.config) === adopts.fingerprint
    ? adopts
    : undefined
}

/** How Connect's run state departs from the declared one. `suspended` is a direct pause or stop, and is never undone. */
export function stateDrift({ actual, awaitingState }: Facts, live: Live): 'suspended' | 'resumed' | undefined {
  if (awaitingState) return undefined
  // A failed connector hides a pause, but shows a stop.
  if (actual?.status?.connector.state === 'FAILED') return live.record.state === 'stopped' ? 'resumed' : undefined
  const shown = runStateOf(actual?.status)
  if (!shown || shown === live.record.state) return undefined
  if (shown === 'stopped' && stopMeansPause(live.record.state, live.config)) return undefined
  return shown === 'running' ? 'resumed' : 'suspended'
}
