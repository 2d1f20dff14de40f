import pLimit from 'p-limit'
import { groupBy } from '@/lib/base/group-by'
import { union, without, type OffsetRange } from '@/lib/domain/dead-letters/offset-ranges'
import type { RecordBrowser, TopicRecord } from '@/prisma-free-state/types'
import { COMPARED_BYTES, entryOf, type DeadLetterEntry } from './entry'

const PAGE = 1000
const RETRY_DENIED_MS = 60_000

export interface PartitionBounds {
  partition: number
  start: number
  end: number
}

/** What Kafka has said of a topic. One that does not exist has no partitions. */
export interface TopicBounds {
  /** It changes when the topic is created anew. Older brokers give none. */
  id: string | null
  partitions: PartitionBounds[]
  /** When Kafka was asked, by `performance.now()`. */
  askedAt: number
}

/** The newest records of one dead-letter topic, as entries. It reads only what has been added since it last did. */
export class TopicIndex {
  /** Undefined while the topic's offsets are not known. */
  bounds: TopicBounds | undefined
  /** In the order in which they were read. The array is replaced whenever it changes. */
  entries: DeadLetterEntry[] = []
  private deniedAt: number | undefined
  /** For each partition: where to read on, and the offsets that `entries` accounts for. */
  private progress = new Map<number, { next: number; read: OffsetRange[] }>()
  private grouped: { entries: DeadLetterEntry[]; byConnector: Map<string | null, DeadLetterEntry[]> } | undefined
  private readonly turn = pLimit(1)

  constructor(
    readonly topic: string,
    /** Undefined where the settings let Patchbay read no records. */
    private readonly browser: RecordBrowser | undefined,
    private readonly secret: string,
  ) {}

  get denied(): boolean {
    return this.deniedAt !== undefined
  }

  /** False if only the offsets are known. */
  get readable(): boolean {
    return this.browser !== undefined && !this.denied
  }

  entryOf(record: TopicRecord): DeadLetterEntry {
    return entryOf(record, this.secret)
  }

  /** Null gives the records that name no connector. */
  entriesOf(connector: string | null): DeadLetterEntry[] {
    const { entries } = this
    if (this.grouped?.entries !== entries)
      this.grouped = { entries, byConnector: groupBy(entries, (entry) => entry.connector) }
    return this.grouped.byConnector.get(connector) ?? []
  }

  /** The offsets for which there may be records that have no entry. */
  unread({ partition, start, end }: PartitionBounds): OffsetRange[] {
    return without([[start, end]], (this.readable && this.progress.get(partition)?.read) || [])
  }

  /** Follows the topic to these bounds, and keeps its last `capacity` offsets. Updates run one after another. */
  update(bounds: TopicBounds, capacity: number): Promise<void> {
    return this.turn(async () => {
      if (this.bounds && bounds.askedAt < this.bounds.askedAt) return
      if (this.bounds && isRecreated(this.bounds, bounds)) this.clear()
      this.keepNewest(bounds.partitions, capacity)
      await this.readOn(bounds.partitions)
      this.bounds = bounds
    })
  }

  private clear(): void {
    this.entries = []
    this.progress.clear()
  }

  private keepNewest(partitions: PartitionBounds[], capacity: number): void {
    const share = Math.ceil(capacity / Math.max(1, partitions.filter(({ start, end }) => end > start).length))
    const firsts = new Map(partitions.map(({ partition, start, end }) => [partition, Math.max(start, end - share)]))
    for (const [partition, first] of firsts) {
      const { next, read } = this.progress.get(partition) ?? { next: 0, read: [] }
      this.progress.set(partition, { next: Math.max(next, first), read: without(read, [[0, first]]) })
    }
    const isKept = ({ partition, offset }: DeadLetterEntry): boolean => offset >= firsts.get(partition)!
    if (!this.entries.every(isKept)) this.entries = this.entries.filter(isKept)
  }

  private async readOn(partitions: PartitionBounds[]): Promise<void> {
    const { topic, browser, progress } = this
    if (!browser || Date.now() < (this.deniedAt ?? -Infinity) + RETRY_DENIED_MS) return
    for (let moved = true; moved;) {
      const ranges = partitions
        .map(({ partition, end }) => ({ topic, partition, from: progress.get(partition)!.next, to: end }))
        .filter(({ from, to }) => from < to)
      if (ranges.length === 0) break
      const page = await browser.readRecords({ ranges, take: 'first', limit: PAGE, maxFieldBytes: COMPARED_BYTES })
      if (page.denied.length > 0) return void (this.deniedAt = Date.now())
      if (page.records.length > 0) this.entries = [...this.entries, ...page.records.map((each) => this.entryOf(each))]
      // An open transaction holds a partition back, until a later update.
      moved = false
      for (const { partition, to } of page.covered) {
        const own = progress.get(partition)
        if (!own || to <= own.next) continue
        const skipped = page.skipped.filter((batch) => batch.partition === partition)
        own.read = without(union(own.read, [[own.next, to]]), union(skipped.map(({ from, to }) => [from, to])))
        own.next = to
        moved = true
      }
    }
    this.deniedAt = undefined
  }
}

function isRecreated(before: TopicBounds, now: TopicBounds): boolean {
  const ends = new Map(now.partitions.map(({ partition, end }) => [partition, end]))
  return before.id !== now.id || before.partitions.some(({ partition, end }) => (ends.get(partition) ?? -1) < end)
}
