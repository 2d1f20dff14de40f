import { Cursor } from '@/prisma-free-state/cursor'
import type { LogRecord } from '@/prisma-free-state/types'

/** A record whose value and headers are still encoded, in `bytes` from `start` to `end`. */
export interface RawRecord {
  partition: number
  offset: number
  timestamp: number
  key: string | null
  bytes: Buffer
  start: number
  end: number
}

export function toLogRecord({ partition, offset, timestamp, key, bytes, start }: RawRecord): LogRecord {
  const cursor = new Cursor(bytes, start)
  const value = cursor.slice(cursor.varint())
  const headers = cursor.list(cursor.varint(), (): [string, Buffer | null] => [
    cursor.text(cursor.varint()) ?? '',
    cursor.slice(cursor.varint()),
  ])
  return { partition, offset, timestamp, key, value, headers: Object.fromEntries(headers) }
}

/** A copy that does not keep the fetch's buffer alive. */
export function detach(record: RawRecord): RawRecord {
  const bytes = Buffer.from(record.bytes.subarray(record.start, record.end))
  return { ...record, bytes, start: 0, end: bytes.length }
}
