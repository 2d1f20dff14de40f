import { setMaxListeners } from 'node:events'
import { acceptedKey, acceptedOf } from '@/lib/adapters/records/control'
import { isForeign, splitKey, touchesConnectors, type Claim } from '@/lib/adapters/records/status'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { pause, repeat, within } from '@/lib/base/time'
import { isStoreError } from '@/prisma-free-state/errors'
import type { Producer } from '@/prisma-free-state/types'
import type { LeaderContext } from './context'
import { Notifier } from './notify/notifier'
import { ConnectCache } from './observe/connect-cache'
import { HeartbeatWriter } from './observe/heartbeat'
import { ConnectorReconciler } from './reconciler'
import { RunController } from './runs/run-controller'
import { WarningTracker } from './warnings/warning-tracker'
import { WorkQueue } from './work-queue'

const PASS_MS = 2000
/** A pass costs time for each connector, here and in Connect, so beyond 4,000 the pause grows with them. */
const PASS_MS_EACH = 0.5
const HEARTBEAT_CHECK_MS = 500
const CONCURRENCY = 8
const SLOW_MS = 1000
const MAX_POLLED = 16
/** With Kafka away, a write under way takes longer than a shutdown may. */
const DRAIN_MS = 2000

/**
 * Runs one cluster for as long as this process leads it without a break: it polls Connect, wakes the names that have
 * changed, and writes the heartbeat. It reads the topics to their ends before its first step, and what it keeps in memory
 * ends with it, since another worker may lead in between.
 *
 * It has a producer of its own, which checks the lead before every request and is closed when the lead is lost. A retry
 * could otherwise overwrite a claim, a seen record or a notification that the next leader has written since.
 */
export class ClusterController {
  /** Resolves when the controller has stopped and its last step has ended. */
  readonly finished: Promise<void>
  private readonly producer: Producer
  private readonly abort = new AbortController()
  private readonly leader: LeaderContext
  private readonly heartbeat: HeartbeatWriter
  private readonly notifier: Notifier
  private readonly queue = new WorkQueue({
    concurrency: CONCURRENCY,
    slowMs: SLOW_MS,
    run: (name) => this.reconcile(name),
  })
  private readonly runs: RunController
  private readonly reconcilers = new Map<string, ConnectorReconciler>()
  private readonly rollingOut = new Set<string>()
  /** The Kafka cluster id that the claims were last checked against, and whether they allow it. */
  private checked?: { kafkaClusterId: string | null; halted: boolean }
  /**
   * The plugins' generation at the last sweep, for as long as no name has been reconciled and no table has changed since.
   * Skipping the sweep saves an idle worker with 10,000 connectors about 80 ms a pass, or 1.6% of a core.
   */
  private sweptAt?: number

  constructor(
    runtime: Runtime,
    cluster: ClusterRuntime,
    private readonly leads: () => boolean,
    policy: LeaderContext['policy'],
  ) {
    const { signal } = this.abort
    setMaxListeners(0, signal)
    const assertLeading = (): void => {
      if (!leads()) this.abort.abort()
      signal.throwIfAborted()
    }
    this.producer = runtime.store.producer({ check: assertLeading })
    this.leader = {
      runtime,
      cluster,
      log: runtime.log.child({ cluster: cluster.name }),
      cache: new ConnectCache(cluster.connect, signal),
      policy,
      signal,
      assertLeading,
      repaired: (name) => this.notifier.repaired(name),
      send: (messages) => this.producer.send(messages),
    }
    this.heartbeat = new HeartbeatWriter(this.leader)
    this.notifier = new Notifier(this.leader)
    this.runs = new RunController(this.leader, {
      halted: () => this.halted(),
      idle: (name) => this.queue.idle(name),
      release: (name) => {
        this.leader.cache.set(name, undefined)
        this.queue.wake(name, { urgent: true })
      },
    })
    this.finished = this.run().finally(() => this.producer.stop())
  }

  private get stopped(): boolean {
    return this.abort.signal.aborted
  }

  /** No request to Kafka or Connect starts after this call. While the lead lasts, one under way may finish. */
  async stop(): Promise<void> {
    this.abort.abort()
    if (this.leads()) await within(this.finished, DRAIN_MS)
    await this.producer.stop()
  }

  private async run(): Promise<void> {
    const { runtime, cluster, log } = this.leader
    // The former leader's last claims must be known before anything is planned.
    const catchUp = (): Promise<unknown> =>
      Promise.all([runtime.status, runtime.control, cluster.registry].map((table) => table.readToEnd()))
    while (!this.stopped && !(await this.succeeds(catchUp))) await pause(PASS_MS, this.abort.signal)
    if (this.stopped) return

    log.info('Leading this cluster')
    runtime.instruments.leading.add(cluster.name)
    const subscriptions = [
      cluster.registry.subscribe((names) => {
        if (names === 'all') this.sweep()
        else for (const name of names) this.queue.wake(name, { urgent: true })
      }),
      runtime.control.subscribe((keys) => this.onControl(keys)),
      runtime.status.subscribe((keys) => {
        if (touchesConnectors(keys)) this.sweptAt = undefined
      }),
    ]
    await Promise.all([
      this.runs.run((everyMs, work) => this.repeat(everyMs, work)),
      this.runPasses(),
      this.repeat(HEARTBEAT_CHECK_MS, () => this.heartbeat.write(this.halted())),
      this.notifier.run((everyMs, work) => this.repeat(everyMs, work)),
      new WarningTracker(this.leader, () => this.halted()).run((everyMs, work) => this.repeat(everyMs, work)),
    ])
    runtime.instruments.leading.delete(cluster.name)
    for (const unsubscribe of subscriptions) unsubscribe()
    await this.queue.stop()
    log.info('Stopped leading this cluster')
  }

  private onControl(keys: ReadonlySet<string> | 'all'): void {
    const { cluster } = this.leader
    this.sweptAt = undefined
    if (keys === 'all' || keys.has(acceptedKey(cluster.name))) return this.sweep()
    for (const key of [...keys].map(splitKey))
      if (key.kind === 'removed' && key.cluster === cluster.name) this.queue.wake(key.name, { urgent: true })
  }

  private async runPasses(): Promise<void> {
    const { cache } = this.leader
    while (!this.stopped) {
      await this.succeeds(() => this.pass())
      await cache.waitForNextPass(Math.max(PASS_MS, cache.size * PASS_MS_EACH))
    }
  }

  private async pass(): Promise<void> {
    const { cache, cluster } = this.leader
    if ((await cache.refresh()) || this.sweptAt !== cluster.plugins.generation) this.sweep()
    void this.succeeds(() => this.heartbeat.write(this.halted()))
  }

  /** Wakes every name that has changed anywhere since its last run. */
  private sweep(): void {
    const { cluster, cache } = this.leader
    this.checked = undefined
    this.sweptAt = cluster.plugins.generation
    const names = new Set(cache.names())
    for (const [name] of cluster.registry.entries()) names.add(name)
    for (const { name } of this.statusRows()) names.add(name)

    // What has just been written is not to wait for its status behind a long line of other writes.
    for (const name of this.rollingOut) this.queue.wake(name, { urgent: true })
    for (const name of names) if (!this.reconcilers.get(name)?.isUpToDate()) this.queue.wake(name)
    for (const [name, reconciler] of this.reconcilers) {
      if (names.has(name)) continue
      if (reconciler.isUpToDate()) this.reconcilers.delete(name)
      else this.queue.wake(name)
    }
  }

  private *statusRows(): Generator<{ name: string; claim?: Claim }> {
    const { runtime, cluster } = this.leader
    for (const [key, row] of runtime.status.entries()) {
      const prefix = `${row.kind}/${cluster.name}/`
      if (row.kind !== 'notified' && row.kind !== 'activity' && row.kind !== 'run' && key.startsWith(prefix))
        yield { name: key.slice(prefix.length), claim: row.kind === 'claim' ? row.value : undefined }
    }
  }

  /** Claims were made on another Kafka cluster than Connect's, and no admin has accepted this one. */
  private halted(): boolean {
    const { runtime, cluster, cache } = this.leader
    const kafkaClusterId = cache.root?.kafkaClusterId ?? null
    if (this.checked?.kafkaClusterId !== kafkaClusterId) {
      const accepted = acceptedOf(runtime.control, cluster.name)?.kafkaClusterId === kafkaClusterId
      const halted = !accepted && [...this.statusRows()].some(({ claim }) => claim && isForeign(claim, kafkaClusterId))
      this.checked = { kafkaClusterId, halted }
    }
    return this.checked.halted
  }

  /** A run that fails leaves its name out of date, so the next pass wakes it. */
  private async reconcile(name: string): Promise<void> {
    if (this.stopped || this.runs.holds(name)) return
    const reconciler = this.reconcilers.get(name) ?? new ConnectorReconciler(this.leader, name)
    this.reconcilers.set(name, reconciler)
    await this.succeeds(async () => {
      const mayPoll = this.rollingOut.size + this.queue.backlog <= MAX_POLLED
      const delay = await reconciler.reconcile({ halted: () => this.halted(), mayPoll })
      if (delay !== undefined) this.queue.wakeIn(name, delay)
    }, name)
    this.sweptAt = undefined
    if (reconciler.isRollingOut()) this.rollingOut.add(name)
    else this.rollingOut.delete(name)
  }

  private repeat(everyMs: number, work: () => Promise<void>): Promise<void> {
    return repeat(() => this.succeeds(work), everyMs, this.abort.signal)
  }

  private async succeeds(work: () => Promise<unknown>, connector?: string): Promise<boolean> {
    try {
      await work()
      return true
    } catch (error) {
      if (this.stopped) return false
      if (isStoreError(error)) this.leader.log.warn({ connector, reason: error.message }, 'Kafka did not answer')
      else this.leader.log.error({ connector, err: error }, 'Reconciling failed')
      return false
    }
  }
}
