import { notifiedKey, splitNotifiedKey, type Subject } from '@/lib/adapters/records/notified'
import { REQUEST_PREFIX } from '@/lib/adapters/records/request'
import { splitKey } from '@/lib/adapters/records/status'
import type { LeaderContext, Repeat } from '@/lib/worker/context'
import { AlertDetector } from './alert-detector'
import { alertsFor, type SubjectState } from './alerts'
import { furtherDeadLetters } from './further-dead-letters'
import { WebhookSender } from './webhook-sender'

const CHECK_MS = 250

/**
 * Turns changes in the status and control tables into webhook messages, while this process leads the cluster. It runs
 * beside the reconcilers, so a slow or broken webhook never delays a connector.
 */
export class Notifier {
  private readonly detector: AlertDetector
  private readonly senders: WebhookSender[]
  /** What has to be looked at. */
  private readonly due = { connector: new Set<string>(), request: new Set<string>() }
  /** When each connector's further dead letters may be told. */
  private readonly reminders = new Map<string, number>()
  private sweepDue = true
  private wasCurrent = false

  constructor(private readonly leader: LeaderContext) {
    const { runtime, cluster } = leader
    this.detector = new AlertDetector(runtime, cluster.name)
    this.senders = Object.entries(runtime.settings.notifications.webhooks)
      .filter(([, { clusters }]) => clusters?.includes(cluster.name) ?? true)
      .map(([name, webhook]) => new WebhookSender(leader, name, webhook))
  }

  /** A drift that is repaired at once never shows in a seen record. */
  repaired(name: string): void {
    if (this.senders.length === 0) return
    this.detector.repaired(name)
    this.due.connector.add(name)
  }

  /** The status table must have been read to its end. Resolves when the controller has stopped. */
  async run(repeat: Repeat): Promise<void> {
    const { runtime, cluster } = this.leader
    await this.load()
    if (this.senders.length === 0) return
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
      repeat(CHECK_MS, async () => this.check()),
      ...this.senders.map((sender) => repeat(CHECK_MS, () => sender.deliver())),
    ])
    for (const unsubscribe of subscriptions) unsubscribe()
  }

  /** Takes over the former leader's records, and drops those of webhooks that have left the settings. */
  private async load(): Promise<void> {
    const { runtime, cluster, log } = this.leader
    const abandoned: string[] = []
    for (const [key, row] of runtime.status.entries()) {
      if (row.kind !== 'notified') continue
      const { webhook, subject, ...connectorKey } = splitNotifiedKey(key)
      if (connectorKey.cluster !== cluster.name || !subject) continue
      const sender = this.senders.find(({ name }) => name === webhook)
      if (sender) sender.outbox.load(key, row.value)
      else abandoned.push(key)
    }
    if (abandoned.length === 0) return
    await this.leader
      .send(abandoned.map((key) => ({ topic: runtime.topics.status, key, value: null })))
      .catch(() => log.warn('The records of a removed webhook are left for the next leader'))
  }

  private mark(key: string): void {
    if (key.startsWith(REQUEST_PREFIX)) return void this.due.request.add(key.slice(REQUEST_PREFIX.length))
    const { kind, cluster, name } = splitKey(key)
    if (cluster !== this.leader.cluster.name) return
    if (kind === 'seen' || kind === 'claim' || kind === 'activity') this.due.connector.add(name)
    // Its subject may have gone while no worker led.
    const subject = kind === 'notified' && splitNotifiedKey(key).subject
    if (subject) this.due[subject.kind].add(subject.id)
  }

  private markSinks(): void {
    const { runtime, cluster } = this.leader
    for (const [name] of runtime.lag.entries(cluster.name)) this.due.connector.add(name)
  }

  private check(): void {
    const { status, control } = this.leader.runtime
    const isCurrent = this.detector.isCurrent()
    if (this.sweepDue || isCurrent !== this.wasCurrent)
      for (const table of [status, control]) for (const [key] of table.entries()) this.mark(key)
    this.sweepDue = false
    this.wasCurrent = isCurrent
    for (const [name, at] of this.reminders)
      if (at <= Date.now() && this.reminders.delete(name)) this.due.connector.add(name)

    for (const id of this.due.request) this.enqueue({ kind: 'request', id }, this.detector.request(id))
    this.due.request.clear()
    for (const id of this.due.connector) {
      const standing = this.enqueue({ kind: 'connector', id }, this.detector.connector(id))
      if (!standing.includes('failed')) this.detector.forgetRun(id)
      if (!this.detector.isTimed(id)) this.due.connector.delete(id)
    }
  }

  /** Returns the conditions that stand for any webhook. */
  private enqueue(subject: Subject, state: SubjectState | undefined): string[] {
    const reminderMs = this.leader.runtime.settings.notifications.deadLettersSeconds * 1000
    return this.senders.flatMap(({ name, webhook, outbox }) => {
      const key = notifiedKey(this.leader.cluster.name, name, subject)
      const { standing, alerts } = alertsFor(webhook, outbox.standing(key), state)
      const more = furtherDeadLetters(outbox.deadLetters(key), { standing, state, now: Date.now(), reminderMs })
      outbox.update(key, standing, [...alerts, ...more.alerts], more.told)
      if (more.dueAt) this.reminders.set(subject.id, Math.min(more.dueAt, this.reminders.get(subject.id) ?? Infinity))
      return standing
    })
  }
}
