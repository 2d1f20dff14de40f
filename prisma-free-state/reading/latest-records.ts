import { detach, type RawRecord } from './raw-record'

const PINNED_LIMIT = 32 * 1024 * 1024

/**
 * Each key's last record during a replay, undecoded. Records point into their fetch's buffer until those buffers
 * add up to a limit; only the ones that are still the latest then get copied out.
 */
export class LatestRecords {
  private readonly settled = new Map<string | null, RawRecord>()
  private readonly pinning = new Map<string | null, RawRecord>()
  private lastBuffer: Buffer | undefined
  private pinned = 0

  constructor(private readonly pinnedLimit = PINNED_LIMIT) {}

  add(record: RawRecord): void {
    if (record.bytes !== this.lastBuffer) {
      if (this.pinned > this.pinnedLimit) this.settle(detach)
      this.lastBuffer = record.bytes
      this.pinned += record.bytes.length
    }
    this.pinning.set(record.key, record)
  }

  values(): Iterable<RawRecord> {
    this.settle((record) => record)
    return this.settled.values()
  }

  private settle(keep: (record: RawRecord) => RawRecord): void {
    for (const [key, record] of this.pinning) this.settled.set(key, keep(record))
    this.pinning.clear()
    this.pinned = 0
  }
}
