import type { Webhook } from '@/lib/adapters/settings/notifications'
import { post } from '@/lib/adapters/webhooks/post'
import type { LeaderContext } from '@/lib/worker/context'
import { Outbox } from './outbox'

const FIRST_RETRY_MS = 1000
const LAST_RETRY_MS = 300_000
const ADDRESS = ''

/**
 * Delivers one webhook's messages at least once, and each subject's in order. Every webhook has a sender of its own, so
 * an address that is down delays no other.
 */
export class WebhookSender {
  readonly outbox: Outbox
  /** By subject if the receiver objects to its message, and else under `ADDRESS`. */
  private readonly waits = new Map<string, { failures: number; until: number }>()

  constructor(
    private readonly leader: LeaderContext,
    readonly name: string,
    readonly webhook: Webhook,
  ) {
    const topic = leader.runtime.topics.status
    this.outbox = new Outbox(
      (records) =>
        leader.send(records.map(([key, record]) => ({ topic, key, value: record ? JSON.stringify(record) : null }))),
      leader.log.child({ webhook: name }),
    )
  }

  /** A message is stored before it is sent, and removed afterwards. A crash in between repeats it with the same id. */
  async deliver(): Promise<void> {
    const { runtime, cluster, signal, log } = this.leader
    const labels = { cluster: cluster.name, webhook: this.name }
    const isDue = (key: string): boolean => performance.now() >= (this.waits.get(key)?.until ?? 0)
    for (;;) {
      const due = isDue(ADDRESS) ? this.outbox.next(isDue) : undefined
      await this.outbox.save()
      if (!due) return
      const { key, notice } = due
      this.leader.assertLeading()
      const failure = await post(this.webhook, notice, { url: runtime.settings.url, cluster: cluster.name }, signal)
      signal.throwIfAborted()
      const fields = { webhook: this.name, id: notice.id, event: notice.event, connector: notice.connector }
      if (failure) {
        const waiter = failure.ofMessage ? key : ADDRESS
        const failures = this.waits.get(waiter)?.failures ?? 0
        const delay = Math.max(FIRST_RETRY_MS * 2 ** failures, failure.retryAfterMs ?? 0)
        this.waits.set(waiter, { failures: failures + 1, until: performance.now() + Math.min(delay, LAST_RETRY_MS) })
        runtime.instruments.webhookFailures.inc(labels)
        log.warn({ ...fields, reason: failure.reason }, 'A webhook did not take a notification')
      } else {
        this.waits.delete(ADDRESS)
        this.waits.delete(key)
        this.outbox.delivered(key, notice)
        runtime.instruments.webhookDeliveries.inc(labels)
        log.info(fields, 'Delivered a notification')
      }
    }
  }
}
