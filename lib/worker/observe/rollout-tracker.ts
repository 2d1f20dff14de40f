import type { Config, RunState } from '@/lib/domain/connector/config'
import type { Change } from '@/lib/domain/connector/diff'
import { healthOf, runStateOf, type ConnectorStatus } from '@/lib/domain/connector/health'

const ROLLOUT_MS = 15_000
/**
 * How long a status that has not moved since an update is put down to the old config. A failed task stays FAILED until
 * its successor has started, which may take a login or a first query.
 */
const STALE_MS = { running: 2000, failed: 10_000 }
const POLL_MS = { shortest: 20, longest: 1000 }

const tracesOf = ({ connector, tasks }: ConnectorStatus): string[] =>
  [connector, ...tasks].flatMap(({ state, trace }) => (state === 'FAILED' ? [trace ?? ''] : []))

/** The connector restarts before its tasks do, so its own state proves nothing. */
const fingerprint = ({ connector, tasks }: ConnectorStatus): string => JSON.stringify([connector.trace, tasks])

/**
 * Follows one connector's status for a short while after a write of ours. A status names no config and no target
 * state, so until it has changed it may describe the time before the write. The tracker marks it as stale until then,
 * so that the worker neither reports an old success or failure for a new config, nor takes Connect's lag for drift.
 */
export class RolloutTracker {
  private since = -Infinity
  private settled = true
  private target?: RunState
  private update?: { first?: ConnectorStatus; moved: boolean; changes: Change[] }

  /** Call after a create or a change of run state. */
  expect(state: RunState, now: number): void {
    this.start(now)
    this.target = state
  }

  /** Call after an update, with what it changed. */
  expectConfig(now: number, changes: Change[] = []): void {
    this.start(now)
    this.update = { moved: false, changes: changes.filter(({ after }) => after !== null) }
  }

  /** A quick restart slips between two polls. Most connectors copy their config to their tasks, where it shows. */
  wantsTaskConfigs(): boolean {
    return !!this.update && !this.update.moved && this.update.changes.length > 0
  }

  sawTaskConfigs(configs: Config[]): void {
    const { update } = this
    const isNew = (config: Config): boolean => !!update?.changes.every(({ key, after }) => config[key] === after)
    if (update && configs.length > 0 && configs.every(isNew)) update.moved = true
  }

  /** Call once Connect has had time to act on the update. */
  acceptStatus(): void {
    this.update = undefined
  }

  /** Takes a status that was asked for after the write. */
  saw(status: ConnectorStatus): void {
    const health = healthOf(status)
    if (this.update) {
      const first = (this.update.first ??= status)
      this.update.moved ||= fingerprint(status) !== fingerprint(first) || status.tasks.some(isUnassigned)
      const oldFailure = tracesOf(status).some((trace) => tracesOf(first).includes(trace))
      if ((this.update.moved && !oldFailure) || health === 'paused' || health === 'stopped') this.acceptStatus()
    }
    // A failed connector shows a stop, and no other request.
    const failed = status.connector.state === 'FAILED'
    if (runStateOf(status) === this.target || (failed && this.target !== 'stopped')) this.target = undefined
    const taskless = health === 'running' && status.tasks.length === 0
    this.settled = !this.update && !this.target && health !== 'starting' && !taskless
  }

  active(now: number): boolean {
    return !this.settled && now - this.since < ROLLOUT_MS
  }

  awaitsState(now: number): boolean {
    return this.active(now) && this.target !== undefined
  }

  isStale(now: number): boolean {
    return this.active(now) && this.update !== undefined
  }

  /** The status has not moved for so long that its change was probably missed. */
  staleTimedOut(now: number): boolean {
    const first = this.update?.first
    return !!first && now - this.since > STALE_MS[tracesOf(first).length > 0 ? 'failed' : 'running']
  }

  /** A tenth of the time so far, which is all that polling adds to Connect's own. */
  pollDelay(now: number): number {
    return Math.min(Math.max((now - this.since) / 10, POLL_MS.shortest), POLL_MS.longest)
  }

  private start(now: number): void {
    if (!this.active(now)) this.target = this.update = undefined
    this.since = now
    this.settled = false
  }
}

const isUnassigned = ({ state }: { state: string }): boolean => state === 'UNASSIGNED'
