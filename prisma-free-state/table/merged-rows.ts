import { isUtf8 } from 'node:buffer'
import { unavailable } from '@/prisma-free-state/errors'
import { toLogRecord, type RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import type { LogRecord } from '@/prisma-free-state/records'
import type { FetchListener } from './fetch-loop'
import type { Decode } from './types'

/** A key's last record in one partition: the one that compaction keeps there. */
interface Version<Row> {
  partition: number
  timestamp: number
  row: Row | undefined
  /** The same key in another partition. */
  other: Version<Row> | undefined
}

function newest<Row>(first: Version<Row>): Version<Row> {
  let best = first
  for (let each = first.other; each; each = each.other) {
    if ((each.timestamp - best.timestamp || each.partition - best.partition) > 0) best = each
  }
  return best
}

/**
 * Folds the partitions of a log into one map, with a result that does not depend on how their fetches interleave.
 * That takes remembering tombstones: an older record of the key may yet come from another partition.
 */
export class MergedRows<Row> implements FetchListener {
  size = 0
  splitKeys = 0
  private readonly versions = new Map<string, Version<Row>>()
  private whole = false

  constructor(private readonly decode: Decode<Row>) {}

  get(key: string): Row | undefined {
    if (!this.whole) throw unavailable('The table is being replayed')
    const first = this.versions.get(key)
    return first && newest(first).row
  }

  reset(): void {
    this.versions.clear()
    this.size = this.splitKeys = 0
    this.whole = false
  }

  records(records: RawRecord[]): void {
    for (const record of records) {
      // No text names a key that is not UTF-8, and such keys may decode alike.
      if (record.key === null || (record.binaryKey && !isUtf8(record.binaryKey))) continue
      this.put(record.key, record, this.decode(toLogRecord(record) as LogRecord & { key: string }))
    }
  }

  replayed(): void {
    this.whole = true
  }

  private put(key: string, { partition, timestamp }: RawRecord, row: Row | undefined): void {
    const first = this.versions.get(key)
    if (!first) {
      this.versions.set(key, { partition, timestamp, row, other: undefined })
      if (row !== undefined) this.size++
      return
    }
    if (newest(first).row !== undefined) this.size--
    let own: Version<Row> | undefined = first
    while (own && own.partition !== partition) own = own.other
    if (own) {
      own.timestamp = timestamp
      own.row = row
    } else {
      if (!first.other) this.splitKeys++
      first.other = { partition, timestamp, row, other: first.other }
    }
    if (newest(first).row !== undefined) this.size++
  }
}
