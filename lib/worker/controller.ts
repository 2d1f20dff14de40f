import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { acceptedKey, acceptedOf } from '@/lib/adapters/records/control'
import { isForeign, splitKey, workerKey, type Claim } from '@/lib/adapters/records/status'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { isStoreError } from '@/prisma-free-state/errors'
import type { Producer } from '@/prisma-free-state/types'
import { Notifier } from './notify/notifier'
import { Pulse } from './observe/heartbeat'
import { Survey } from './observe/connect-cache'
import type { Office } from './context'
import { Queue } from './work-queue'
import { Steward } from './reconciler'

const PASS_MS = 2000
/** A pass costs time for each connector, here and in Connect, so beyond 4,000 the pause grows with them. */
const PASS_MS_EACH = 0.5
const PULSE_CHECK_MS = 500
const WIDTH = 8
const PATIENCE_MS = 1000
const MAX_POLLED = 16

/** One unbroken lead over one cluster. Nothing that it learns outlives it: another worker may lead in between. */
export class Term {
  private readonly abort = new AbortController()
  private readonly office: Office
  private readonly pulse: Pulse
  private readonly notifier: Notifier
  private readonly queue = new Queue({ width: WIDTH, patienceMs: PATIENCE_MS, run: (name) => this.turn(name) })
  private readonly stewards = new Map<string, Steward>()
  private readonly watched = new Set<string>()
  private readonly finished: Promise<void>
  /** The Kafka cluster id that the claims were last checked against, and whether they allow it. */
  private checked?: { kafkaClusterId: string | null; halted: boolean }
  /** The plugins' generation at the last sweep, for as long as no name has had a turn and no table has changed since. */
  private sweptAt?: number

  constructor(runtime: Runtime, cluster: ClusterRuntime, producer: Producer, leads: () => boolean) {
    const { signal } = this.abort
    setMaxListeners(0, signal)
    const assertLeading = (): void => {
      if (!leads()) this.abort.abort()
      signal.throwIfAborted()
    }
    this.office = {
      runtime,
      cluster,
      log: runtime.log.child({ cluster: cluster.name }),
      survey: new Survey(cluster.connect, signal),
      signal,
      assertLeading,
      repaired: (name) => this.notifier.repaired(name),
      send: async (messages) => {
        assertLeading()
        await producer.send(messages)
      },
    }
    this.pulse = new Pulse(this.office)
    this.notifier = new Notifier(this.office)
    this.finished = this.serve()
  }

  get over(): boolean {
    return this.abort.signal.aborted
  }

  /** No write starts after this call. Resolves when those under way have ended. */
  end(): Promise<void> {
    this.abort.abort()
    return this.finished
  }

  private async serve(): Promise<void> {
    const { runtime, cluster, log } = this.office
    // The former leader's last claims must be known before anything is planned.
    const catchUp = (): Promise<unknown> =>
      Promise.all([runtime.status, runtime.control, cluster.registry].map((table) => table.readToEnd()))
    while (!this.over && !(await this.succeeds(catchUp))) await this.rest(PASS_MS)
    if (this.over) return

    log.info('Leading this cluster')
    runtime.instruments.leading.add(cluster.name)
    const subscriptions = [
      cluster.registry.subscribe((names) => {
        if (names === 'all') this.sweep()
        else for (const name of names) this.queue.wake(name, { urgent: true })
      }),
      runtime.control.subscribe((keys) => this.onControl(keys)),
      runtime.status.subscribe((keys) => {
        if (keys === 'all' || keys.size > 1 || !keys.has(workerKey(cluster.name))) this.sweptAt = undefined
      }),
    ]
    await Promise.all([
      this.keepPassing(),
      this.repeat(PULSE_CHECK_MS, () => this.pulse.beat(this.halted())),
      this.notifier.run((everyMs, work) => this.repeat(everyMs, work)),
    ])
    runtime.instruments.leading.delete(cluster.name)
    for (const unsubscribe of subscriptions) unsubscribe()
    await this.queue.stop()
    log.info('Stopped leading this cluster')
  }

  private onControl(keys: ReadonlySet<string> | 'all'): void {
    const { cluster } = this.office
    this.sweptAt = undefined
    if (keys === 'all' || keys.has(acceptedKey(cluster.name))) return this.sweep()
    for (const key of [...keys].map(splitKey))
      if (key.kind === 'removed' && key.cluster === cluster.name) this.queue.wake(key.name, { urgent: true })
  }

  private async keepPassing(): Promise<void> {
    const { survey } = this.office
    while (!this.over) {
      await this.succeeds(() => this.pass())
      await survey.rest(Math.max(PASS_MS, survey.size * PASS_MS_EACH))
    }
  }

  private async pass(): Promise<void> {
    const { survey, cluster } = this.office
    if ((await survey.refresh()) || this.sweptAt !== cluster.plugins.generation) this.sweep()
    void this.succeeds(() => this.pulse.beat(this.halted()))
  }

  /** Wakes every name that has changed anywhere since its last turn. */
  private sweep(): void {
    const { cluster, survey } = this.office
    this.checked = undefined
    this.sweptAt = cluster.plugins.generation
    const names = new Set(survey.names())
    for (const [name] of cluster.registry.entries()) names.add(name)
    for (const { name } of this.statusRows()) names.add(name)

    // What has just been written is not to wait for its status behind a long line of other writes.
    for (const name of this.watched) this.queue.wake(name, { urgent: true })
    for (const name of names) if (!this.stewards.get(name)?.isResting()) this.queue.wake(name)
    for (const [name, steward] of this.stewards) {
      if (names.has(name)) continue
      if (steward.isResting()) this.stewards.delete(name)
      else this.queue.wake(name)
    }
  }

  private *statusRows(): Generator<{ name: string; claim?: Claim }> {
    const { runtime, cluster } = this.office
    for (const [key, row] of runtime.status.entries()) {
      const prefix = `${row.kind}/${cluster.name}/`
      if (row.kind !== 'notified' && key.startsWith(prefix))
        yield { name: key.slice(prefix.length), claim: row.kind === 'claim' ? row.value : undefined }
    }
  }

  /** Claims were made on another Kafka cluster than Connect's, and no admin has accepted this one. */
  private halted(): boolean {
    const { runtime, cluster, survey } = this.office
    const kafkaClusterId = survey.root?.kafkaClusterId ?? null
    if (this.checked?.kafkaClusterId !== kafkaClusterId) {
      const accepted = acceptedOf(runtime.control, cluster.name)?.kafkaClusterId === kafkaClusterId
      const halted = !accepted && [...this.statusRows()].some(({ claim }) => claim && isForeign(claim, kafkaClusterId))
      this.checked = { kafkaClusterId, halted }
    }
    return this.checked.halted
  }

  /** A turn that fails leaves its name restless, so the next pass wakes it. */
  private async turn(name: string): Promise<void> {
    if (this.over) return
    const steward = this.stewards.get(name) ?? new Steward(this.office, name)
    this.stewards.set(name, steward)
    await this.succeeds(async () => {
      const mayPoll = this.watched.size + this.queue.backlog <= MAX_POLLED
      const delay = await steward.takeTurn({ halted: () => this.halted(), mayPoll })
      if (delay !== undefined) this.queue.wakeIn(name, delay)
    }, name)
    this.sweptAt = undefined
    if (steward.isWatching()) this.watched.add(name)
    else this.watched.delete(name)
  }

  private async repeat(everyMs: number, work: () => Promise<void>): Promise<void> {
    while (!this.over) {
      await this.succeeds(work)
      await this.rest(everyMs)
    }
  }

  private async succeeds(work: () => Promise<unknown>, connector?: string): Promise<boolean> {
    try {
      await work()
      return true
    } catch (error) {
      if (this.over) return false
      if (isStoreError(error)) this.office.log.warn({ connector, reason: error.message }, 'Kafka did not answer')
      else this.office.log.error({ connector, err: error }, 'Reconciling failed')
      return false
    }
  }

  private rest(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.abort.signal }).catch(() => undefined)
  }
}
