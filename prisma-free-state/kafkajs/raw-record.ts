import type { LogRecord } from '@/prisma-free-state/records'
import { BufferReader } from './buffer-reader'

/** A record whose value and headers are still encoded, in `bytes` from `start` to `end`. */
export interface RawRecord {
  partition: number
  offset: number
  timestamp: number
  key: string | null
  /** The key's bytes, only if `key` may not tell them: UTF-8 decoding makes all invalid bytes alike. */
  binaryKey?: Buffer
  bytes: Buffer
  start: number
  end: number
}

export function toLogRecord({ partition, offset, timestamp, key, bytes, start }: RawRecord): LogRecord {
  const reader = new BufferReader(bytes, start)
  const value = reader.slice(reader.varint())
  let headers: LogRecord['headers'] = {}
  for (let left = reader.varint(); left > 0; left--) {
    const name = reader.text(reader.varint()) ?? ''
    const content = reader.slice(reader.varint())
    // Assigning to this name would set the prototype.
    if (name === '__proto__') headers = { ...headers, [name]: content }
    else headers[name] = content
  }
  return { partition, offset, timestamp, key, value, headers }
}

/** A copy that does not keep the fetch's buffer alive. */
export function detach({ partition, offset, timestamp, key, bytes, start, end }: RawRecord): RawRecord {
  const copy = Buffer.allocUnsafe(end - start)
  bytes.copy(copy, 0, start, end)
  return { partition, offset, timestamp, key, bytes: copy, start: 0, end: copy.length }
}

/** A value's length of -1 is the varint 1. */
export const isTombstone = ({ bytes, start }: RawRecord): boolean => bytes[start] === 1
