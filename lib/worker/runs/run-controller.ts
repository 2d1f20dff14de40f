import { isConnectError } from '@/lib/adapters/connect/errors'
import { runOf, runsOn } from '@/lib/adapters/records/control'
import { runKey, type Run, type RunReport } from '@/lib/adapters/records/run'
import { runStatusOf, splitKey } from '@/lib/adapters/records/status'
import { runIdOf } from '@/lib/adapters/runs/scratch'
import { pause } from '@/lib/base/time'
import type { LeaderContext, Repeat } from '@/lib/worker/context'
import { isStoreError } from '@/prisma-free-state/errors'
import { backfill } from './backfill'
import { failed, RunCalls, RunContext } from './context'
import { removeRun } from './remove'
import { resend } from './resend'
import { setAside } from './set-aside'
import { holdTrial } from './trial'

const CHECK_MS = 2000
const RETRY_MS = 1000
/** A write that timed out can land later, so topics are listed for a while after each run, and seldom otherwise. */
const TOPICS = { soonMs: 10_000, forMs: 3 * 60_000, seldomMs: 30 * 60_000 }

export interface RunHooks {
  halted(): boolean
  /** Resolves once the reconciler has no step under way for this name. */
  idle(name: string): Promise<void>
  /** Hands a name back to the reconciler. */
  release(name: string): void
}

/**
 * Carries out a cluster's runs, and removes what they leave. Removal goes by names alone: a connector or a topic that is
 * named after a run which is not under way is removed, whoever made it and whatever was killed in between.
 */
export class RunController {
  private readonly working = new Map<string, Promise<void>>()
  /** Runs that have ended without a report, and whose lease the web has yet to remove. */
  private readonly expired = new Set<string>()
  /** The sinks with a set-aside that has no result yet, by the run's id. */
  private readonly held = new Map<string, string>()
  private topics = { listedAt: -Infinity, lastRunAt: -Infinity }

  constructor(
    private readonly leader: LeaderContext,
    private readonly hooks: RunHooks,
  ) {}

  /** The reconciler leaves such a name alone, or it would undo the set-aside's steps. */
  holds(name: string): boolean {
    return [...this.held.values()].includes(name)
  }

  /** Call it before the reconciler's first step. It resolves when the controller has stopped. */
  async run(repeat: Repeat): Promise<void> {
    const { runtime, cluster } = this.leader
    if (cluster.settings.readOnly) return
    const prefix = runKey(cluster.name, '')
    const idsIn = (keys: Iterable<string>): string[] =>
      [...keys].filter((key) => key.startsWith(prefix)).map((key) => splitKey(key).name)
    const unsubscribe = runtime.control.subscribe((keys) =>
      (keys === 'all' ? [] : idsIn(keys)).forEach((id) => this.wake(id)),
    )
    const known = new Set([
      ...runsOn(runtime.control, cluster.name).map(({ id }) => id),
      ...idsIn([...runtime.status.entries()].map(([key]) => key)),
    ])
    for (const id of known) this.wake(id)
    await repeat(CHECK_MS, () => this.findLeftovers())
    unsubscribe()
    await Promise.all(this.working.values())
  }

  private async findLeftovers(): Promise<void> {
    const { runtime, cluster, cache } = this.leader
    const wakeOwners = (names: Iterable<string>): void => {
      for (const id of [...names].flatMap((name) => runIdOf(runtime.settings, cluster.name, name) ?? [])) this.wake(id)
    }
    wakeOwners(cache.runNames)
    const now = performance.now()
    if (now - this.topics.listedAt < (now - this.topics.lastRunAt < TOPICS.forMs ? TOPICS.soonMs : TOPICS.seldomMs))
      return
    wakeOwners(await runtime.storeOf(cluster.settings.kafka).listTopics())
    this.topics.listedAt = now
  }

  /** The run of this id, if it has yet to be carried out. */
  private pending(id: string): Run | undefined {
    const { runtime, cluster } = this.leader
    const run = runOf(runtime.control, cluster.name, id)
    return run && !run.result && !this.expired.has(id) && !runStatusOf(runtime.status, run)?.result ? run : undefined
  }

  private wake(id: string): void {
    if (this.working.has(id) || this.leader.signal.aborted) return
    const run = this.pending(id)
    if (run?.kind === 'set-aside') this.held.set(id, run.name)
    this.working.set(
      id,
      this.retrying(id).finally(() => this.working.delete(id)),
    )
  }

  /** Kafka and Connect may be away for any time. The run goes on from what they show when they return. */
  private async retrying(id: string): Promise<void> {
    const { signal, log } = this.leader
    for (let tries = 0; !signal.aborted; await pause(Math.min(++tries, 10) * RETRY_MS, signal)) {
      try {
        if (!this.hooks.halted()) return await this.work(id)
      } catch (error) {
        if (signal.aborted) return
        if (!isConnectError(error) && !isStoreError(error)) log.error({ run: id, err: error }, 'A run failed')
        else if (tries === 0) log.warn({ run: id, reason: error.message }, 'A run is waiting')
      }
    }
  }

  private async work(id: string): Promise<void> {
    const { runtime, cluster } = this.leader
    const calls = new RunCalls(this.leader, id)
    const run = this.pending(id)
    if (run) {
      const result = await this.carryOut(run)
      if (result) await calls.report({ result })
      else this.expired.add(id)
    }
    const name = this.held.get(id)
    if (name !== undefined && this.held.delete(id)) this.hooks.release(name)
    if (run?.kind !== 'set-aside' && run?.kind !== 'backfill') await removeRun(calls)
    this.topics.lastRunAt = performance.now()
    // The web still needs a result that it has not copied into control.
    const isAwaited = (): boolean => {
      const order = runOf(runtime.control, cluster.name, id)
      return !!order && !order.result && (order.kind !== 'trial' || order.endsAt > Date.now())
    }
    await calls.until(async () => !isAwaited(), Infinity)
    if (calls.reported) await calls.report(null)
    this.expired.delete(id)
  }

  private async carryOut(run: Run): Promise<RunReport | undefined> {
    const { leader } = this
    if (run.kind === 'trial') return holdTrial(new RunContext(leader, run))
    await leader.cluster.registry.readToEnd()
    if (run.kind === 'resend') return resend(new RunContext(leader, run))
    if (run.kind === 'backfill') return backfill(new RunContext(leader, run))
    await this.hooks.idle(run.name)
    return setAside(new RunContext(leader, run)).catch((error: unknown) =>
      isConnectError(error, 'absent')
        ? failed('The sink was deleted in Kafka Connect meanwhile.')
        : Promise.reject(error),
    )
  }
}
