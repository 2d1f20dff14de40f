import { isStoreError } from '@/prisma-free-state/errors'
import { forEachBatch, recordsOf, type Batch } from '@/prisma-free-state/kafkajs/decode-batches'
import type { Fetched, FetchRequest } from '@/prisma-free-state/kafkajs/fetch'
import { pickRecords } from '@/prisma-free-state/kafkajs/pick-records'
import { MAX_BATCH_BYTES, MIB, type Budget } from './budget'
import type { OffsetSpan, RecordQuery, SkippedBatch, TopicRecord } from './types'

export const FETCH_BYTES = 4 * MIB
/** A first fetch for a few offsets asks for no more than this for each. */
const BYTES_AN_OFFSET = 16 * 1024
const GROWTH = 4

/**
 * Reads a span of one partition from one of its ends. Kafka only reads forwards, so from the last end it asks for a
 * window before what it has. The window widens over gaps, and narrows where one fetch does not hold it.
 */
export class PartitionScan {
  /** Records that were read and not yet taken, from the chosen end inwards. */
  readonly queue: TopicRecord[] = []
  private readonly skips: SkippedBatch[] = []
  private readonly unread: OffsetSpan
  /** How many records to pick from the next fetch. */
  private count: number
  private window: number
  private maxBytes: number

  /** `among` is how many partitions share the query. */
  constructor(
    readonly span: OffsetSpan,
    private readonly query: Omit<RecordQuery, 'ranges'>,
    among: number,
  ) {
    this.unread = { ...span }
    this.count = Math.min(query.limit, Math.ceil((2 * query.limit) / among))
    // A transaction's marker takes the last offset.
    this.window = this.count + 1
    this.maxBytes = Math.min(MIB, Math.ceil(FETCH_BYTES / among), (span.to - span.from + 1) * BYTES_AN_OFFSET)
  }

  get needsFetch(): boolean {
    return this.queue.length === 0 && this.unread.from < this.unread.to
  }

  get request(): FetchRequest {
    const { topic, partition, from, to } = this.unread
    const fetchOffset = this.query.take === 'first' ? from : Math.max(from, to - this.window)
    return { topic, partition, fetchOffset, maxBytes: this.maxBytes }
  }

  /** The part of the span whose records have all been taken from the queue. */
  get covered(): OffsetSpan {
    const next = this.queue[0]?.offset
    return this.query.take === 'first'
      ? { ...this.span, to: next ?? this.unread.from }
      : { ...this.span, from: next === undefined ? this.unread.to : next + 1 }
  }

  get skipped(): SkippedBatch[] {
    const { from, to } = this.covered
    return this.skips.filter((skip) => skip.from < to && skip.to > from)
  }

  /** Takes the answer to `request`. With `endOfLog`, no batch was left out of it for lack of room. */
  accept(fetched: Fetched, budget: Budget, endOfLog: boolean): void {
    const [from, { to }] = [this.request.fetchOffset, this.unread]
    const batches: Batch[] = []
    let [reached, bytes] = [endOfLog ? to : from, 0]
    forEachBatch(fetched, (batch, committed) => {
      reached = Math.min(to, Math.max(reached, batch.nextOffset))
      if (batch.baseOffset >= to) return
      bytes = batch.end
      if (committed) batches.push(batch)
    })
    if (reached < to) this.maxBytes = Math.min(FETCH_BYTES, this.maxBytes * GROWTH)
    if (reached === from) return

    if (this.query.take === 'first') {
      this.unread.from = this.pick(fetched, batches, { ...this.unread, to: reached }, budget)
    } else if (reached < to) {
      this.window = Math.min(reached - from, to - reached)
    } else {
      this.unread.to = this.pick(fetched, batches.reverse(), { ...this.unread, from }, budget)
      if (bytes * GROWTH <= FETCH_BYTES) this.window = Math.min(this.window * GROWTH, to)
    }
  }

  /** Fills the queue from these batches, and returns the offset at which the unread part now borders. */
  private pick({ batches: bytes }: Fetched, batches: Batch[], within: OffsetSpan, budget: Budget): number {
    const [count, first] = [this.count, this.query.take === 'first']
    this.count = Math.min(this.query.limit, count * GROWTH)
    for (const batch of batches) {
      const span = {
        ...within,
        from: Math.max(within.from, batch.baseOffset),
        to: Math.min(within.to, batch.nextOffset),
      }
      if (budget.spent) return first ? span.from : span.to
      try {
        const reader = recordsOf(bytes, batch, MAX_BATCH_BYTES)
        this.queue.push(...pickRecords(reader, batch, span, { ...this.query, limit: count - this.queue.length }))
        // zstd's buffer may be longer than what it holds, by less than a block.
        if (reader.bytes !== bytes) budget.spend(Math.max(reader.at, reader.bytes.length - MIB / 8))
      } catch (error) {
        const tooLarge = isStoreError(error, 'too-large')
        this.skips.push({ ...span, reason: tooLarge ? 'too-large' : 'unreadable' })
        budget.spend(tooLarge ? MAX_BATCH_BYTES : MIB)
      }
      if (this.queue.length === count) return this.queue.at(-1)!.offset + (first ? 1 : 0)
    }
    return first ? within.to : within.from
  }
}
