import type { BatchOffset } from '@/prisma-free-state/kafkajs/producer-session'
import { toLogRecord, type RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import type { Message } from '@/prisma-free-state/records'
import type { WaitOptions } from '@/prisma-free-state/table/reader'
import type { TopicTable } from '@/prisma-free-state/table/table'

/** What a writer needs of a table that its checks read. */
export type Guard = Pick<TopicTable<unknown>, 'topic' | 'readToEnd' | 'readTo' | 'tap' | 'mayHaveMissed'>

type Matcher = (topic: string, record: RawRecord) => boolean

/** Records that were sent, and for which Kafka's answer may never come. */
export interface PendingCommit {
  /** The topic of each part that is looked for. */
  topics: string[]
  /** Where the parts were stored, if that is known. */
  offsets: BatchOffset[]
  /** The parts that the guards have not read. */
  unseen: Matcher[]
  /** One of its logs was read anew meanwhile. It may be another log, or may have lost a part to compaction. */
  rebuilt: boolean
}

/** `unseen` means "not committed" only after a new fence, and a read to the end and past the commit's offsets. */
export type CommitOutcome = 'unseen' | 'committed' | 'unknown'

/**
 * The tracker tells whether a commit took place, by looking for its records among those that the guarded tables read as
 * committed. Kafka's answer cannot tell: it can be lost, and a confirmed commit can still be aborted if its marker is.
 */
export class CommitTracker {
  /** Grows whenever a guarded table changes. */
  changes = 0
  private readonly pending = new Set<PendingCommit>()
  private readonly untap: (() => void)[]

  constructor(private readonly guards: Guard[]) {
    this.untap = guards.map((guard) => guard.tap((records) => this.see(guard.topic, records)))
  }

  /** A transaction is known by its offsets, because a rival may commit the very same bytes, such as a tombstone. */
  trackOffsets(offsets: BatchOffset[]): PendingCommit {
    const guarded = offsets.filter((at) => this.guards.some(({ topic }) => topic === at.topic))
    return this.track(
      guarded.map(({ topic }) => topic),
      guarded,
      guarded.map(
        (at) => (topic, raw) => at.offset === raw.offset && at.partition === raw.partition && at.topic === topic,
      ),
    )
  }

  /** A write without a transaction is known by its bytes. It has no offset until it is answered, and no rival. */
  trackMessage(message: Message): PendingCommit {
    const matches: Matcher = (topic, raw) => {
      if (raw.key !== message.key || topic !== message.topic) return false
      const { value, headers } = toLogRecord(raw)
      const sent = Object.entries(message.headers ?? {})
      return same(value, message.value) && sent.every(([name, text]) => same(headers[name] ?? null, text))
    }
    return this.track([message.topic], [], [matches])
  }

  /**
   * A commit that was overwritten and compacted before the guards got to it leaves no trace, just like an abort. One
   * that only some guards have read may be torn, since Kafka can lose a single topic's marker.
   */
  outcomeOf({ topics, offsets, unseen, rebuilt }: PendingCommit): CommitOutcome {
    if (unseen.length === 0) return 'committed'
    const missed = ({ topic, partition, offset }: BatchOffset): boolean =>
      this.guards.some((guard) => guard.topic === topic && guard.mayHaveMissed(partition, offset))
    return rebuilt || unseen.length < topics.length || offsets.some(missed) ? 'unknown' : 'unseen'
  }

  /** Waits until the guards have read all that precedes these batches. */
  async readUpTo(offsets: BatchOffset[], wait: WaitOptions): Promise<void> {
    await Promise.all(
      this.guards.map((guard) => {
        const own = offsets.filter(({ topic }) => topic === guard.topic)
        return guard.readTo(new Map(own.map(({ partition, offset }) => [partition, offset])), wait)
      }),
    )
  }

  /** A batch is read whole, so passing its first offset is passing all of it. */
  readPast(offsets: BatchOffset[], wait: WaitOptions): Promise<void> {
    return this.readUpTo(
      offsets.map((at) => ({ ...at, offset: at.offset + 1 })),
      wait,
    )
  }

  clear(): void {
    this.pending.clear()
  }

  stop(): void {
    for (const untap of this.untap) untap()
  }

  private track(topics: string[], offsets: BatchOffset[], unseen: Matcher[]): PendingCommit {
    const commit: PendingCommit = { topics, offsets, unseen, rebuilt: false }
    this.pending.add(commit)
    return commit
  }

  private see(topic: string, records: RawRecord[] | 'reset'): void {
    this.changes++
    for (const commit of this.pending) {
      if (records === 'reset') commit.rebuilt ||= commit.topics.includes(topic)
      else commit.unseen = commit.unseen.filter((matches) => !records.some((record) => matches(topic, record)))
      if (commit.rebuilt || commit.unseen.length === 0) this.pending.delete(commit)
    }
  }
}

function same(read: Buffer | null, sent: string | Buffer | null): boolean {
  return read === null || sent === null ? read === sent : read.equals(Buffer.from(sent))
}
