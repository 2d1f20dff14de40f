import type { KeyedRecord } from '@/lib/adapters/records/signature'
import type { LogHandler, LogRecord } from '@/prisma-free-state/types'
import { refusal } from './errors'

/** Far more than any registry, and far less than a table of users that was named by mistake. */
const MAX_BYTES = 256 * 1024 * 1024
const RECORD_OVERHEAD = 500

export interface LatestRecords {
  /** Each key's latest record, unless that is a tombstone. Oldest first. */
  live: KeyedRecord[]
  deleted: string[]
  /** Keys with different records of the same, latest time, and the partition that was taken. */
  ties: { key: string; partitions: number[]; taken: number }[]
}

const weightOf = (record?: KeyedRecord): number =>
  record ? RECORD_OVERHEAD + record.key.length + (record.value?.length ?? 0) : 0

/** Within a partition the offset decides what is latest. Between partitions there is only the timestamp. */
export class Latest implements LogHandler {
  keyless = 0
  private bytes = 0
  private readonly last = new Map<string, Map<number, KeyedRecord>>()

  reset(): void {
    this.keyless = this.bytes = 0
    this.last.clear()
  }

  record({ key, value, headers: { patchbay }, ...place }: LogRecord): void {
    if (key === null) return void this.keyless++
    if (key.includes('\uFFFD')) {
      const where = `partition ${place.partition}, offset ${place.offset}`
      throw refusal('not-configs', `The key at ${where} is not UTF-8 text, so it cannot be a connector's name.`)
    }
    // Another tool's headers mean nothing in a registry, and could hold a secret.
    const headers: LogRecord['headers'] = patchbay ? { patchbay: Buffer.from(patchbay) } : {}
    const record = { ...place, key, value: value && Buffer.from(value), headers }
    const partitions = this.last.get(key) ?? new Map<number, KeyedRecord>()
    this.bytes += weightOf(record) - weightOf(partitions.get(place.partition))
    if (this.bytes > MAX_BYTES)
      throw refusal('not-configs', 'The latest records come to more than 256 MiB, which is too much for a registry.')
    this.last.set(key, partitions.set(place.partition, record))
  }

  /** In a tie a value beats a tombstone, so that nothing is dropped by chance; then the higher partition wins. */
  winners(): LatestRecords {
    const winners: LatestRecords = { live: [], deleted: [], ties: [] }
    for (const [key, partitions] of this.last) {
      const ranked = [...partitions.values()].sort(
        (a, b) => b.timestamp - a.timestamp || Number(!a.value) - Number(!b.value) || b.partition - a.partition,
      )
      const winner = ranked[0]!
      const tied = ranked.filter(({ timestamp }) => timestamp === winner.timestamp)
      if (tied.some(({ value }) => value?.toString('latin1') !== winner.value?.toString('latin1')))
        winners.ties.push({ key, partitions: tied.map(({ partition }) => partition), taken: winner.partition })
      if (winner.value) winners.live.push(winner)
      else winners.deleted.push(key)
    }
    winners.live.sort((a, b) => a.timestamp - b.timestamp || a.partition - b.partition || a.offset - b.offset)
    return winners
  }
}
