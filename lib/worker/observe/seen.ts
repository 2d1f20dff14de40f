import type { ConnectError } from '@/lib/adapters/connect/errors'
import { revisionOf } from '@/lib/adapters/records/declared'
import { FORMAT } from '@/lib/adapters/records/revision'
import type { Note, Seen } from '@/lib/adapters/records/status'
import type { SyncStatus } from '@/lib/adapters/records/sync'
import { readsWhilePaused, stopMeansPause } from '@/lib/domain/catalog/camel/reading'
import type { Actual } from '@/lib/domain/connector/actual'
import { connectorClass, mapConfig, sizeProblem, type Config } from '@/lib/domain/connector/config'
import { maskedDiff, type Change } from '@/lib/domain/connector/diff'
import { healthOf, unknownState, type ConnectorStatus, type InstanceStatus } from '@/lib/domain/connector/health'
import type { Health, Sync } from '@/lib/domain/connector/view'
import { failureHint, tasklessCause } from '@/lib/domain/failures/hints'
import { failureKind, rootCause, shortenTrace } from '@/lib/domain/failures/trace'
import { withholdRecords } from '@/lib/domain/failures/withhold-records'
import type { Redactor } from '@/lib/worker/apply/redact'
import { lossAdvice } from '@/lib/worker/plan/data-loss'
import type { Facts } from '@/lib/worker/plan/facts'
import { STILL_READING } from '@/lib/worker/plan/pausing'

/** A seen record has to fit into one Kafka batch, whatever Connect holds. */
const LIMITS = { trace: 16_000, allTraces: 160_000, changes: 100, value: 500, message: 2000 }

/** Any connector is without tasks for a moment as it starts. */
export const TASKLESS_GRACE_MS = 10_000

/** Everything from which one name's seen record is made. */
export interface Observation {
  facts: Facts
  actual: Actual
  syncStatus: SyncStatus
  /** Why a step is waiting. */
  stepError?: ConnectError
  /** We have just written the connector, and its status has yet to settle. */
  settling: boolean
  /** The status may be that of the previous config. */
  staleStatus: boolean
  previous: Seen | undefined
  redactor: Redactor
  seal(text: string): string
}

/** The record to publish for one name. It holds no literal secret, and nothing of a user's record. */
export function describe(observation: Observation): Seen {
  const { facts, actual, syncStatus, stepError, redactor } = observation
  const status = observation.staleStatus ? undefined : actual.status
  const instances = status ? [status.connector, ...status.tasks] : []
  const traceLimit = Math.min(LIMITS.trace, LIMITS.allTraces / instances.filter(({ trace }) => trace).length)

  // Scrubbing comes first: a secret that has been cut or reflowed would not be found.
  const noteOf = (summary: string, text: string | null, shape: (scrubbed: string) => string): Note => {
    const shaped = text && shape(redactor.scrub(text))
    return { summary, sealed: shaped ? observation.seal(shaped) : undefined }
  }
  const instanceOf = (each: InstanceStatus, loss?: string): NonNullable<Seen['instance']> => ({
    state: each.state,
    worker: each.worker,
    failure:
      each.state === 'FAILED'
        ? {
            ...noteOf(failureKind(each.trace ?? ''), keptTrace(each), (text) => shortenTrace(text, traceLimit)),
            hint: [failureHint(each.trace ?? ''), loss].filter(Boolean).join(' ') || undefined,
          }
        : undefined,
  })
  const instance = status && instanceOf(status.connector)
  const tasks =
    status?.tasks.map((task) => ({ id: task.id, ...instanceOf(task, lossAdvice(actual.config, task)) })) ?? []

  const blocked = ['pending', 'drifted', 'deleting'].includes(syncStatus.sync) ? stepError : undefined
  const sync = syncStatus.sync === 'pending' && blocked?.code === 'rejected' ? 'rejected' : syncStatus.sync
  const health = healthIn(observation, sync, status)
  const failed = instances.find(({ state }) => state === 'FAILED')
  const taskless = healthOf(status) === 'running' && tasks.length === 0
  const tasklessSince = taskless ? (observation.previous?.tasklessSince ?? facts.time) : undefined
  const warning = warningOf(observation, health, tasklessSince)
  const strange = unknownState(instances)
  const note =
    (blocked && noteOf(blocked.message, blocked.detail, oneLine)) ??
    (syncStatus.reason ? { summary: syncStatus.reason } : undefined) ??
    (failed && noteOf(failureLine(failed), keptTrace(failed), causeMessage)) ??
    (warning && { summary: warning.reason }) ??
    (strange
      ? { summary: `Kafka Connect reports the state ${clip(strange)}, which Patchbay does not know.` }
      : undefined)

  return {
    format: FORMAT,
    revision: revisionOf(facts.declared),
    sync,
    health,
    note,
    exists: actual.exists,
    instance,
    tasks,
    config: shownConfig(observation),
    drift: ['drifted', 'conflict'].includes(syncStatus.sync) ? shownDrift(facts, redactor) : undefined,
    tasklessSince,
    warning: warning?.label,
  }
}

function warningOf(
  { facts, actual, staleStatus }: Observation,
  health: Health,
  tasklessSince: number | undefined,
): { label: string; reason: string } | undefined {
  if (actual.broken)
    return { label: 'Unreadable', reason: `Kafka Connect cannot report on this connector. ${actual.broken}` }
  const status = staleStatus ? undefined : actual.status
  const loss = status?.tasks.map((task) => lossAdvice(actual.config, task)).find(Boolean)
  if (loss) return { label: 'May have lost data', reason: loss }
  const paused = status?.connector.state === 'PAUSED' && status.tasks.some(({ state }) => state === 'PAUSED')
  if (paused && readsWhilePaused(actual.config ?? {})) return STILL_READING
  if (health !== 'running' || tasklessSince === undefined || facts.time < tasklessSince + TASKLESS_GRACE_MS)
    return undefined
  const cause = tasklessCause(connectorClass(actual.config ?? {}))
  return { label: 'No tasks', reason: `It has no tasks, so it moves no records. ${cause}` }
}

/** Only tasks handle records. */
const keptTrace = (each: InstanceStatus): string | null =>
  each.trace && 'id' in each ? withholdRecords(each.trace) : each.trace

function failureLine(failed: InstanceStatus): string {
  return `${'id' in failed ? `Task ${failed.id}` : 'The connector'} has failed (${failureKind(failed.trace ?? '')}).`
}

/** The root cause without its class, which the summary gives. */
const causeMessage = (trace: string): string => rootCause(trace).replace(failureKind(trace), '').replace(/^: /, '')

/** Connect ends a list of config errors with a pointer to its own REST API. */
const oneLine = (text: string): string =>
  text
    .replace(/\nYou can also find the above list[^\n]*$/, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, LIMITS.message)

function healthIn(
  { facts: { declared }, actual, settling, syncStatus }: Observation,
  sync: Sync,
  status?: ConnectorStatus,
): Health {
  if (!actual.exists) return sync === 'pending' && !syncStatus.reason ? 'starting' : 'unknown'
  if (actual.broken && !status) return 'unknown'
  const health = healthOf(status)
  if (health === 'stopped' && declared.kind === 'live' && stopMeansPause(declared.record.state, declared.config))
    return 'paused'
  return settling && health === 'running' && status?.tasks.length === 0 ? 'starting' : health
}

const clip = (value: string): string => (value.length > LIMITS.value ? `${value.slice(0, LIMITS.value)}…` : value)

function shownConfig({ facts: { declared, claimed }, actual, redactor }: Observation): Config | undefined {
  const config = actual.config ?? claimed
  if (!config || (declared.kind !== 'absent' && declared.record)) return undefined
  const hidden = redactor.hide(config)
  if (!sizeProblem(hidden)) return hidden
  return mapConfig(Object.fromEntries(Object.entries(hidden).slice(0, LIMITS.changes)), clip)
}

/** From the registry's config to Connect's, with secrets hidden. */
export function shownDrift({ declared, claim, actual }: Facts, redactor: Redactor): Change[] | undefined {
  if (declared.kind !== 'live' || !actual?.config) return undefined
  return maskedDiff(
    [declared.config, actual.config],
    [redactor.hide(declared.config), redactor.hide(actual.config)],
    claim?.ignoredKeys,
  )
    .slice(0, LIMITS.changes)
    .map(({ key, before, after }) => ({ key, before: before && clip(before), after: after && clip(after) }))
}
