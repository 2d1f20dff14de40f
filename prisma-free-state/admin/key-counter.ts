import { isUtf8 } from 'node:buffer'
import { hash } from 'node:crypto'
import { StoreError } from '@/prisma-free-state/errors'
import { isTombstone, type RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import type { TopicCounts } from './types'

/** A Map holds 2^24 entries. */
const MAX_KEYS = 16_000_000
const EXAMPLES = 5
const LONG_KEY = 64
/** A size and a partition share one number, as size * PARTITIONS + partition. */
const PARTITIONS = 2 ** 20
/** The size that stands for a tombstone. */
const DELETED = 0

const nothing = (): TopicCounts => ({
  records: 0,
  bytes: 0,
  keys: 0,
  liveKeys: 0,
  superseded: 0,
  tombstones: 0,
  keyless: 0,
  scattered: { keys: 0, examples: [] },
  kept: { values: 0, tombstones: 0, bytes: 0 },
})

/** Counts a log as the cleaner sees it: by the bytes of each key, and each partition apart. It keeps no value. */
export class KeyCounter {
  private counts = nothing()
  /** Each key's last record, in the partition where the key was first met. */
  private readonly first = new Map<string, number>()
  /** The sizes of its last records in any other partitions. */
  private readonly others = new Map<string, Map<number, number>>()
  private readonly examples = new Map<string, string>()

  reset(): void {
    this.counts = nothing()
    for (const map of [this.first, this.others, this.examples]) map.clear()
  }

  records(records: RawRecord[]): void {
    for (const record of records) this.add(record)
  }

  result(): TopicCounts {
    const kept = { values: 0, tombstones: 0, bytes: 0 }
    let liveKeys = 0
    for (const [id, packed] of this.first) {
      const sizes = [Math.floor(packed / PARTITIONS), ...(this.others.get(id)?.values() ?? [])]
      for (const size of sizes) {
        kept[size === DELETED ? 'tombstones' : 'values']++
        kept.bytes += size
      }
      if (sizes.some((size) => size !== DELETED)) liveKeys++
    }
    const examples = [...this.examples].map(([id, key]) => ({
      key,
      partitions: [this.first.get(id)! % PARTITIONS, ...this.others.get(id)!.keys()].sort((a, b) => a - b),
    }))
    return { ...this.counts, keys: this.first.size, liveKeys, scattered: { keys: this.others.size, examples }, kept }
  }

  private add(record: RawRecord): void {
    const { key, binaryKey, partition, start, end } = record
    const { counts } = this
    const length = end - start + (binaryKey?.length ?? Buffer.byteLength(key ?? ''))
    counts.records++
    counts.bytes += length
    if (key === null) return void counts.keyless++
    const size = isTombstone(record) ? DELETED : length
    if (size === DELETED) counts.tombstones++

    // No key that stands for itself has this character in it.
    const id = binaryKey || key.length > LONG_KEY ? `\uFFFD${hash('sha256', binaryKey ?? key, 'base64')}` : key
    const first = this.first.get(id)
    if (first === undefined || first % PARTITIONS === partition) {
      if (first !== undefined) counts.superseded++
      else if (this.first.size === MAX_KEYS)
        throw new StoreError('too-large', `The topic has more than ${MAX_KEYS} keys, which is too many to count.`)
      this.first.set(id, size * PARTITIONS + partition)
      return
    }
    const others = this.others.get(id) ?? new Map<number, number>()
    if (others.has(partition)) counts.superseded++
    this.others.set(id, others.set(partition, size))
    if (this.examples.size < EXAMPLES)
      this.examples.set(id, binaryKey && !isUtf8(binaryKey) ? `0x${binaryKey.toString('hex')}` : key)
  }
}
