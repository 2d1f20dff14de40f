import { requestKey } from '@/lib/adapters/records/request'
import { activityOf, claimOf, HEARTBEAT_STALE_MS, heartbeatOf, seenOf, type Seen } from '@/lib/adapters/records/status'
import type { Runtime } from '@/lib/adapters/runtime'
import type { ConditionValue, SubjectState } from './alerts'

/** One drift can take two steps to repair, so a repair counts as drift for a few checks. */
const REPAIR_CHECKS = 4
const REPAIRED = 'It was changed directly in Kafka Connect, and has been put back.'

/** Only the exception's class: Connect's text may quote a secret. */
function failureOf({ instance, tasks }: Seen): string {
  if (instance?.failure) return `The connector has failed (${instance.failure.summary}).`
  const failed = tasks.filter(({ failure }) => failure)
  const [first] = failed
  if (!first) return 'The connector has failed.'
  const who = failed.length === 1 ? `Task ${first.id} has` : `${failed.length} of ${tasks.length} tasks have`
  return `${who} failed (${first.failure!.summary}).`
}

function driftOf({ sync, note }: Seen): ConditionValue {
  if (sync === 'drifted') return note?.summary ?? 'It was changed directly in Kafka Connect.'
  return sync === 'synced' ? false : undefined
}

/**
 * Reads the state of a connector or a request from the tables. While the seen records may be out of date it reports
 * conditions as unknown, so that an outage of Connect neither raises an alert nor ends one.
 */
export class AlertDetector {
  private readonly runningSince = new Map<string, number>()
  private readonly repairs = new Map<string, number>()

  constructor(
    private readonly runtime: Runtime,
    private readonly cluster: string,
  ) {}

  repaired(name: string): void {
    this.repairs.set(name, REPAIR_CHECKS)
  }

  /** Whether its state can change with no change in a table. */
  isTimed(name: string): boolean {
    return this.repairs.has(name) || this.runningSince.has(name)
  }

  /** False while the seen records may be out of date. */
  isCurrent(): boolean {
    const beat = heartbeatOf(this.runtime.status, this.cluster)
    return beat?.connect === 'ok' && Date.now() - beat.at < HEARTBEAT_STALE_MS
  }

  /** Undefined for a connector that Patchbay does not manage. */
  connector(name: string): SubjectState | undefined {
    const { status, lag } = this.runtime
    const claim = claimOf(status, this.cluster, name)
    const seen = claim?.phase === 'applied' && this.isCurrent() ? seenOf(status, this.cluster, name) : undefined
    const failed = this.failure(name, seen)
    const checks = this.repairs.get(name) ?? 0
    if (checks > 0) this.repairs.set(name, checks - 1)
    else this.repairs.delete(name)
    if (!claim) return undefined
    const drifted = checks > 0 ? REPAIRED : seen && driftOf(seen)
    return {
      connector: name,
      team: claim.team,
      failed,
      drifted,
      lag: lag.of(this.cluster, name)?.total ?? undefined,
      // A connector that is being deleted loses its warnings, and has not recovered.
      warnings: seenOf(status, this.cluster, name)?.exists
        ? (activityOf(status, this.cluster, name)?.warnings ?? [])
        : undefined,
      halt: ['paused', 'stopped', 'failed'].find((health) => health === seen?.health),
    }
  }

  /** Undefined unless it is open, and on this cluster. */
  request(id: string): SubjectState | undefined {
    const row = this.runtime.control.get(requestKey(id))
    if (row?.kind !== 'request' || row.value.status !== 'open' || row.value.cluster !== this.cluster) return undefined
    const { name, team, author, kind, against } = row.value
    const verb = kind === 'delete' ? 'delete' : against === null ? 'create' : 'change'
    return { connector: name, team, request: id, review: `${author.name} asks to ${verb} it.` }
  }

  /** A restarted task runs for a moment before it fails again, so only a steady run ends a failure. */
  private failure(name: string, seen: Seen | undefined): ConditionValue {
    if (seen?.health !== 'running' || seen.tasks.length === 0) {
      this.runningSince.delete(name)
      return seen?.health === 'failed' || seen?.health === 'degraded' ? failureOf(seen) : undefined
    }
    const since = this.runningSince.get(name) ?? performance.now()
    this.runningSince.set(name, since)
    return performance.now() - since >= this.runtime.settings.notifications.recoverySeconds * 1000 ? false : undefined
  }

  /** Stops timing a connector whose recovery no webhook waits for. */
  forgetRun(name: string): void {
    this.runningSince.delete(name)
  }
}
