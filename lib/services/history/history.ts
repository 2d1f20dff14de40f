import { LRUCache } from 'lru-cache'
import { eventMessage, eventSchema, type HistoryEvent, type NewEvent } from '@/lib/adapters/records/history'
import { decodeJson } from '@/lib/adapters/records/json-record'
import type { Runtime } from '@/lib/adapters/runtime'
import { notAttempted } from '@/lib/base/problem'
import { splitBySize } from '@/lib/base/split-by-size'
import { DAY_MS, HOUR_MS, repeat, shareTurn } from '@/lib/base/time'
import { pagesOf } from '@/prisma-free-state/browse/pages'
import { isStoreError } from '@/prisma-free-state/errors'
import type { Producer, Reader, RecordBrowser, TopicRecord } from '@/prisma-free-state/types'
import { EventLog, type IndexedEvent } from './event-log'
import { hashOf } from './hash-set'

const CATCH_UP_MS = 3000
/** Recent events are kept, so that their pages cost no fetch, and still open while Kafka is away. */
const CACHE_BYTES = 8 * 1024 * 1024
/** Events that lie this close together are fetched in one read. */
const MAX_GAP = 20
/** Events that the index has no room for are indexed anew for an export, this many offsets at a time. */
const OMITTED_AT_ONCE = 2000

/** Follows the history topic. Readiness does not wait for it: a long history must not keep the registry away. */
export class History {
  readonly log: EventLog
  private readonly reader: Reader
  private readonly producer: Producer
  private readonly browser: RecordBrowser
  /** By the hash of the event's id. */
  private readonly cache = new LRUCache<number, string>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ length }) => length,
  })

  constructor({ settings, store, topics }: Runtime, signal: AbortSignal) {
    this.log = new EventLog(settings.kafka.historyDays * DAY_MS)
    this.browser = store
    this.reader = store.follow(topics.history, {
      reset: () => this.log.reset(),
      record: (record) => {
        const idHash = this.log.record(record)
        if (idHash && record.timestamp > Date.now() - HOUR_MS) this.cache.set(idHash, record.value!.toString())
      },
    })
    this.producer = store.producer()
    void repeat(() => this.log.dropExpired(), HOUR_MS, signal)
  }

  /** Resolves to whether the log holds every event committed before this call, on whichever replica. */
  catchUp(): Promise<boolean> {
    return this.reader.readToEnd({ timeoutMs: CATCH_UP_MS }).then(
      () => true,
      () => false,
    )
  }

  /** For an event that goes with no record. Any other belongs in its record's transaction. */
  append(event: NewEvent): Promise<void> {
    return this.producer.send([eventMessage(this.reader.topic, event)])
  }

  /** The events of these entries, which are newest first, as far as Kafka still has them. Keep their `bytes` within bounds. */
  async read(entries: IndexedEvent[]): Promise<HistoryEvent[]> {
    const values = new Map(entries.map(({ offset, idHash }) => [offset, this.cache.get(idHash)]))
    const missing = entries.filter(({ offset }) => values.get(offset) === undefined).map(({ offset }) => offset)
    for (let first = 0, last = 0; first < missing.length; first = ++last) {
      while (missing[last]! - (missing[last + 1] ?? -Infinity) <= MAX_GAP) last++
      for await (const { offset, value } of this.fetch(missing[last]!, missing[first]! + 1))
        if (values.has(offset)) values.set(offset, value?.toString())
    }
    const events: HistoryEvent[] = []
    for (const { offset, idHash } of entries) {
      await shareTurn()
      const value = values.get(offset)
      const event = decodeJson(eventSchema, value)
      // The topic may have been created anew since the entry was made.
      if (!event || hashOf(event.id) !== idHash) continue
      this.cache.set(idHash, value)
      events.push(event)
    }
    return events
  }

  /** Indexes that together hold every event, newest first: the kept one, and then others that are read from Kafka. */
  async *wholeIndex(): AsyncGenerator<EventLog> {
    const { omitted, retentionMs } = this.log
    yield this.log
    if (!omitted) return
    for (let { to } = omitted; to > omitted.from; to -= OMITTED_AT_ONCE) {
      const log = new EventLog(retentionMs)
      for await (const record of this.fetch(Math.max(omitted.from, to - OMITTED_AT_ONCE), to)) log.record(record)
      yield log
    }
  }

  private async *fetch(from: number, to: number): AsyncGenerator<TopicRecord> {
    try {
      for await (const page of pagesOf(this.browser, { topic: this.reader.topic, partition: 0, from, to })) yield* page
    } catch (error) {
      throw isStoreError(error) ? notAttempted(`History cannot be read. ${error.message}.`) : error
    }
  }
}

/** How much of history is read at once. A page ends early when its events hold this much. */
export const PAGE_BYTES = 4 * 1024 * 1024

/** Splits entries into runs of at most `limit` events and, unless one alone is larger, `PAGE_BYTES`. */
export const inPages = (entries: IndexedEvent[], limit: number): Generator<IndexedEvent[]> =>
  splitBySize(entries, { sizeOf: ({ bytes }) => bytes, maxSize: PAGE_BYTES, maxItems: limit })
