import { isDeepStrictEqual } from 'node:util'
import type { Notice, Notified } from '@/lib/adapters/records/notified'
import { FORMAT, randomId } from '@/lib/adapters/records/revision'
import type { LeaderContext } from '@/lib/worker/context'
import type { Alert } from './alerts'

/** Per subject, so that a record fits into a Kafka batch however long an address is down. */
export const MAX_PENDING = 100
const RECORDS_PER_SEND = 20

/**
 * Holds what one webhook has been told about one cluster, and its undelivered messages. The leader works on this copy
 * and saves it to the status topic, so that the next leader neither loses a message nor announces a condition again.
 */
export class Outbox {
  private readonly records = new Map<string, Notified>()
  private readonly waiting = new Set<string>()
  private readonly unsaved = new Set<string>()
  private saving: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly write: (records: [key: string, record: Notified | undefined][]) => Promise<void>,
    private readonly log: Pick<LeaderContext['log'], 'warn'>,
  ) {}

  load(key: string, record: Notified): void {
    this.records.set(key, record)
    if (record.pending.length > 0) this.waiting.add(key)
  }

  standing(key: string): readonly string[] {
    return this.records.get(key)?.standing ?? []
  }

  deadLetters(key: string): Notified['deadLetters'] {
    return this.records.get(key)?.deadLetters
  }

  update(key: string, standing: string[], alerts: Alert[], deadLetters?: Notified['deadLetters']): void {
    const isSame = isDeepStrictEqual([standing, deadLetters], [this.standing(key), this.deadLetters(key)])
    if (alerts.length === 0 && isSame) return
    const added = alerts.map((alert) => ({ id: `msg_${randomId()}`, at: Date.now(), ...alert }))
    const pending = [...(this.records.get(key)?.pending ?? []), ...added]
    if (pending.length > MAX_PENDING)
      this.log.warn({ connector: pending[0]!.connector }, 'Dropped the oldest undelivered notification')
    this.set(key, standing, pending.slice(-MAX_PENDING), deadLetters)
  }

  /** Subjects that are due take turns, so a message that the receiver always refuses holds up only its own subject's. */
  next(isDue: (key: string) => boolean = () => true): { key: string; notice: Notice } | undefined {
    const key = [...this.waiting].find(isDue)
    if (key === undefined) return undefined
    this.waiting.delete(key)
    this.waiting.add(key)
    return { key, notice: this.records.get(key)!.pending[0]! }
  }

  delivered(key: string, notice: Notice): void {
    const { standing = [], pending = [] } = this.records.get(key) ?? {}
    const rest = pending.filter(({ id }) => id !== notice.id)
    this.set(key, standing, rest, this.deadLetters(key))
  }

  /** Resolves once every change so far is in the topic. What could not be written is tried by the next call. */
  save(): Promise<void> {
    const saved = this.saving.then(async () => {
      while (this.unsaved.size > 0) {
        const batch: [string, Notified | undefined][] = []
        for (const key of this.unsaved) if (batch.push([key, this.records.get(key)]) === RECORDS_PER_SEND) break
        await this.write(batch)
        for (const [key, record] of batch) if (this.records.get(key) === record) this.unsaved.delete(key)
      }
    })
    this.saving = saved.catch(() => undefined)
    return saved
  }

  private set(key: string, standing: string[], pending: Notice[], deadLetters: Notified['deadLetters']): void {
    if (standing.length + pending.length > 0)
      this.records.set(key, { format: FORMAT, standing, pending, ...(deadLetters && { deadLetters }) })
    else this.records.delete(key)
    if (pending.length > 0) this.waiting.add(key)
    else this.waiting.delete(key)
    this.unsaved.add(key)
  }
}
