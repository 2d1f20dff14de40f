import { toLogRecord, type RawRecord } from '@/prisma-free-state/reading/raw-record'
import type { TopicTable } from '@/prisma-free-state/reading/table'
import type { Message } from '@/prisma-free-state/types'
import type { Placement } from './pen'

/** Something that was sent, and whose answer may never come. */
export interface Doubt {
  /** `unseen` means "not committed" only after a new fence and a read to the end. */
  verdict: 'unseen' | 'committed' | 'unknowable'
  /** Where it was stored, if that is known. */
  placements: Placement[]
  matches(topic: string, record: RawRecord): boolean
}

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
    return this.expect(placements, (topic, { partition, offset }) =>
      placements.some((at) => at.offset === offset && at.partition === partition && at.topic === topic),
    )
  }

  /** A plain write whose answer is lost has no known offset, and no rival either. */
  expectLike(message: Message): Doubt {
    return this.expect([], (topic, raw) => {
      if (raw.key !== message.key || topic !== message.topic) return false
      const { value, headers } = toLogRecord(raw)
      const sent = Object.entries(message.headers ?? {})
      return same(value, message.value) && sent.every(([name, text]) => same(headers[name] ?? null, text))
    })
  }

  /** A commit that was overwritten and compacted before the guards got to it leaves no trace, just like an abort. */
  verdictOn({ verdict, placements }: Doubt): Doubt['verdict'] {
    const missed = ({ topic, partition, offset }: Placement): boolean =>
      this.guards.some((guard) => guard.topic === topic && guard.mayHaveMissed(partition, offset))
    return verdict === 'unseen' && placements.some(missed) ? 'unknowable' : verdict
  }

  clear(): void {
    this.doubts.clear()
  }

  stop(): void {
    for (const untap of this.untap) untap()
  }

  private expect(placements: Placement[], matches: Doubt['matches']): Doubt {
    const doubt: Doubt = { verdict: 'unseen', placements, matches }
    this.doubts.add(doubt)
    return doubt
  }

  private see(topic: string, records: RawRecord[] | 'reset'): void {
    this.sightings++
    for (const doubt of this.doubts) {
      // A log that is read anew may be another log, or may have lost the record to compaction.
      if (records === 'reset') doubt.verdict = 'unknowable'
      else if (records.some((record) => doubt.matches(topic, record))) doubt.verdict = 'committed'
      if (doubt.verdict !== 'unseen') this.doubts.delete(doubt)
    }
  }
}

function same(read: Buffer | null, sent: string | Buffer | null): boolean {
  return read === null || sent === null ? read === sent : read.equals(Buffer.from(sent))
}
