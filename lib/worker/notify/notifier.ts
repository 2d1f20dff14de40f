import { notifiedKey, splitNotifiedKey, type Subject } from '@/lib/adapters/records/notified'
import { REQUEST_PREFIX } from '@/lib/adapters/records/request'
import { splitKey } from '@/lib/adapters/records/status'
import type { Office } from '@/lib/worker/context'
import { changesFor, type Situation } from './alerts'
import { Courier } from './webhook-sender'
import { Lookout } from './alert-detector'

const LOOK_MS = 250

/** Runs `work` again and again until the term ends, whatever it throws. */
type Repeat = (everyMs: number, work: () => Promise<void>) => Promise<void>

/** Turns changes in the tables into messages, for one term. The reconciler never waits for it. */
export class Notifier {
  private readonly lookout: Lookout
  private readonly couriers: Courier[]
  /** What has to be looked at. */
  private readonly due = { connector: new Set<string>(), request: new Set<string>() }
  private sweepDue = true
  private couldSee = false

  constructor(private readonly office: Office) {
    const { runtime, cluster } = office
    this.lookout = new Lookout(runtime, cluster.name)
    this.couriers = Object.entries(runtime.settings.notifications.webhooks)
      .filter(([, { clusters }]) => clusters?.includes(cluster.name) ?? true)
      .map(([name, webhook]) => new Courier(office, name, webhook))
  }

  /** A drift that is repaired at once never shows in a seen record. */
  repaired(name: string): void {
    if (this.couriers.length === 0) return
    this.lookout.repaired(name)
    this.due.connector.add(name)
  }

  /** The status table must have been read to its end. Resolves when the term is over. */
  async run(repeat: Repeat): Promise<void> {
    const { runtime, cluster } = this.office
    await this.load()
    if (this.couriers.length === 0) return
    const onKeys = (keys: ReadonlySet<string> | 'all'): void => {
      if (keys === 'all') this.sweepDue = true
      else for (const key of keys) this.mark(key)
    }
    const subscriptions = [
      runtime.status.subscribe(onKeys),
      runtime.control.subscribe(onKeys),
      runtime.lag.subscribe((sampled) => sampled === cluster.name && this.markSinks()),
    ]
    await Promise.all([
      repeat(LOOK_MS, async () => this.look()),
      ...this.couriers.map((courier) => repeat(LOOK_MS, () => courier.deliver())),
    ])
    for (const unsubscribe of subscriptions) unsubscribe()
  }

  /** Takes over the former leader's records, and drops those of webhooks that have left the settings. */
  private async load(): Promise<void> {
    const { runtime, cluster, log } = this.office
    const abandoned: string[] = []
    for (const [key, row] of runtime.status.entries()) {
      if (row.kind !== 'notified') continue
      const { webhook, subject, ...connectorKey } = splitNotifiedKey(key)
      if (connectorKey.cluster !== cluster.name || !subject) continue
      const courier = this.couriers.find(({ name }) => name === webhook)
      if (courier) courier.outbox.load(key, row.value)
      else abandoned.push(key)
    }
    if (abandoned.length === 0) return
    await this.office
      .send(abandoned.map((key) => ({ topic: runtime.topics.status, key, value: null })))
      .catch(() => log.warn('The records of a removed webhook are left for the next leader'))
  }

  private mark(key: string): void {
    if (key.startsWith(REQUEST_PREFIX)) return void this.due.request.add(key.slice(REQUEST_PREFIX.length))
    const { kind, cluster, name } = splitKey(key)
    if (cluster !== this.office.cluster.name) return
    if (kind === 'seen' || kind === 'claim') this.due.connector.add(name)
    // Its subject may have gone while no worker led.
    const subject = kind === 'notified' && splitNotifiedKey(key).subject
    if (subject) this.due[subject.kind].add(subject.id)
  }

  private markSinks(): void {
    const { runtime, cluster } = this.office
    for (const [name] of runtime.lag.entries(cluster.name)) this.due.connector.add(name)
  }

  private look(): void {
    const { status, control } = this.office.runtime
    const canSee = this.lookout.canSee()
    if (this.sweepDue || canSee !== this.couldSee)
      for (const table of [status, control]) for (const [key] of table.entries()) this.mark(key)
    this.sweepDue = false
    this.couldSee = canSee

    for (const id of this.due.request) this.tell({ kind: 'request', id }, this.lookout.request(id))
    this.due.request.clear()
    for (const id of this.due.connector) {
      const standing = this.tell({ kind: 'connector', id }, this.lookout.connector(id))
      if (!standing.includes('failed')) this.lookout.forgetRun(id)
      if (!this.lookout.isTimed(id)) this.due.connector.delete(id)
    }
  }

  /** Returns the conditions that stand for any webhook. */
  private tell(subject: Subject, situation: Situation | undefined): string[] {
    return this.couriers.flatMap(({ name, webhook, outbox }) => {
      const key = notifiedKey(this.office.cluster.name, name, subject)
      const { standing, changes } = changesFor(webhook, outbox.standing(key), situation)
      outbox.update(key, standing, changes)
      return standing
    })
  }
}
