import { detach, type RawRecord } from '@/prisma-free-state/kafkajs/raw-record'

const PINNED_LIMIT = 32 * 1024 * 1024

/** A run of fetches, and the records that were last written from them. */
interface Generation {
  buffers: Set<Buffer>
  bytes: number
  records: RawRecord[]
}

const newGeneration = (): Generation => ({ buffers: new Set(), bytes: 0, records: [] })

/**
 * Each key's last record during a replay, undecoded. Records point into their fetch's buffer until those buffers
 * add up to a limit; then the older half is let go, and only its records that are still the latest get copied out.
 * Copying every record instead cost a replay of 100,000 records over TLS about a fifth more CPU time.
 */
export class LatestRecords {
  private readonly latest = new Map<string | null, RawRecord>()
  private older = newGeneration()
  private newer = newGeneration()
  private lastBuffer: Buffer | undefined

  constructor(private readonly pinnedLimit = PINNED_LIMIT) {}

  add(record: RawRecord): void {
    if (record.bytes !== this.lastBuffer) this.pin(record.bytes)
    let kept = this.latest.get(record.key)
    if (kept) overwrite(kept, record)
    else this.latest.set(record.key, (kept = { ...record }))
    this.newer.records.push(kept)
  }

  values(): Iterable<RawRecord> {
    return this.latest.values()
  }

  private pin(buffer: Buffer): void {
    if (this.newer.bytes > this.pinnedLimit / 2) {
      const { buffers, records } = this.older
      for (const record of records) if (buffers.has(record.bytes)) overwrite(record, detach(record))
      this.older = this.newer
      this.newer = newGeneration()
    }
    this.lastBuffer = buffer
    this.newer.buffers.add(buffer)
    this.newer.bytes += buffer.length
  }
}

/** One object for each key, since a new one for each record would live just long enough to burden the collector. */
function overwrite(kept: RawRecord, { partition, offset, timestamp, bytes, start, end }: RawRecord): void {
  kept.partition = partition
  kept.offset = offset
  kept.timestamp = timestamp
  kept.bytes = bytes
  kept.start = start
  kept.end = end
}
