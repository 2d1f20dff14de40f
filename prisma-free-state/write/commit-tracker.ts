import type { Message } from '@/prisma-free-state/records'
import { toLogRecord, type RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import type { TopicTable } from '@/prisma-free-state/table/table'
import type { Placement } from '@/prisma-free-state/kafkajs/producer-session'

type Matcher = (topic: string, record: RawRecord) => boolean

/** Something that was sent, and whose answer may never come. */
export interface Doubt {
  /** The topic of each part that is looked for. */
  topics: string[]
  /** Where it was stored, if that is known. */
  placements: Placement[]
  /** The parts that the guards have not read. */
  unseen: Matcher[]
  /** One of its logs was read anew meanwhile. It may be another log, or may have lost a part to compaction. */
  rebuilt: boolean
}

/** `unseen` means "not committed" only after a new fence, and a read to the end and past the placements. */
export type Verdict = 'unseen' | 'committed' | 'unknowable'

/** Watches the guarded tables' committed records for the ones in doubt. */
export class Witness {
  /** Grows whenever a guarded table changes. */
  sightings = 0
  private readonly doubts = new Set<Doubt>()
  private readonly untap: (() => void)[]

  constructor(private readonly guards: TopicTable<unknown>[]) {
    this.untap = guards.map((guard) => guard.tap((records) => this.see(guard.topic, records)))
  }

  /** A transaction is known by its offsets: a rival may commit the very same bytes, such as a tombstone. */
  expectAt(placements: Placement[]): Doubt {
    const guarded = placements.filter((at) => this.guards.some(({ topic }) => topic === at.topic))
    return this.expect(
      guarded.map(({ topic }) => topic),
      guarded,
      guarded.map(
        (at) => (topic, raw) => at.offset === raw.offset && at.partition === raw.partition && at.topic === topic,
      ),
    )
  }

  /** A plain write whose answer is lost has no known offset, and no rival either. */
  expectLike(message: Message): Doubt {
    const matches: Matcher = (topic, raw) => {
      if (raw.key !== message.key || topic !== message.topic) return false
      const { value, headers } = toLogRecord(raw)
      const sent = Object.entries(message.headers ?? {})
      return same(value, message.value) && sent.every(([name, text]) => same(headers[name] ?? null, text))
    }
    return this.expect([message.topic], [], [matches])
  }

  /**
   * A commit that was overwritten and compacted before the guards got to it leaves no trace, just like an abort. One
   * that only some guards have read may be torn, since Kafka can lose a single topic's marker.
   */
  verdictOn({ topics, placements, unseen, rebuilt }: Doubt): Verdict {
    if (unseen.length === 0) return 'committed'
    const missed = ({ topic, partition, offset }: Placement): boolean =>
      this.guards.some((guard) => guard.topic === topic && guard.mayHaveMissed(partition, offset))
    return rebuilt || unseen.length < topics.length || placements.some(missed) ? 'unknowable' : 'unseen'
  }

  clear(): void {
    this.doubts.clear()
  }

  stop(): void {
    for (const untap of this.untap) untap()
  }

  private expect(topics: string[], placements: Placement[], unseen: Matcher[]): Doubt {
    const doubt: Doubt = { topics, placements, unseen, rebuilt: false }
    this.doubts.add(doubt)
    return doubt
  }

  private see(topic: string, records: RawRecord[] | 'reset'): void {
    this.sightings++
    for (const doubt of this.doubts) {
      if (records === 'reset') doubt.rebuilt ||= doubt.topics.includes(topic)
      else doubt.unseen = doubt.unseen.filter((matches) => !records.some((record) => matches(topic, record)))
      if (doubt.rebuilt || doubt.unseen.length === 0) this.doubts.delete(doubt)
    }
  }
}

function same(read: Buffer | null, sent: string | Buffer | null): boolean {
  return read === null || sent === null ? read === sent : read.equals(Buffer.from(sent))
}
