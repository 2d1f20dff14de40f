import { Cursor } from './buffer-reader'
import type { Fetched } from './fetch'
import { decompress } from './codecs'
import type { RawRecord } from './raw-record'

const CODEC = 0x07
const LOG_APPEND_TIME = 0x08
const TRANSACTIONAL = 0x10
const CONTROL = 0x20
const ABORT_MARKER = 0
/** The base offset and the length of the rest. */
const PREFIX_BYTES = 12

interface Batch {
  baseOffset: number
  nextOffset: number
  attributes: number
  baseTimestamp: number
  maxTimestamp: number
  producerIdAt: number
  count: number
  recordsAt: number
  end: number
}

interface Decoded<Item> {
  records: Item[]
  position: number
  /** The offset that follows the last one found missing, which the cleaner must have removed. Otherwise 0. */
  cleanedTo: number
}

/** Makes an item of the record whose key is at the cursor, and whose last header ends at `end`. */
export type ReadRecord<Item> = (cursor: Cursor, end: number, partition: number, offset: number, time: number) => Item

const readRaw: ReadRecord<RawRecord> = (cursor, end, partition, offset, timestamp) => {
  const keyLength = cursor.varint()
  const key = cursor.text(keyLength)
  const { bytes, at: start } = cursor
  const record: RawRecord = { partition, offset, timestamp, key, bytes, start, end }
  if (key?.includes('\uFFFD')) record.binaryKey = bytes.subarray(start - keyLength, start)
  return record
}

export function decodeBatches(fetched: Fetched, position: number): Decoded<RawRecord> {
  return decodeBatchesWith(readRaw, fetched, position)
}

/**
 * The committed records of a fetch from `position` on, and the position after it. Every whole batch moves the
 * position, also one that is aborted, a transaction marker, or emptied by compaction.
 */
export function decodeBatchesWith<Item>(read: ReadRecord<Item>, fetched: Fetched, position: number): Decoded<Item> {
  const { batches: bytes } = fetched
  const upcoming = fetched.aborted.toSorted((a, b) => b.firstOffset - a.firstOffset)
  const aborting = new Set<bigint>()
  const records: Item[] = []
  let cleanedTo = 0

  for (let batch = readHeader(bytes, 0); batch; batch = readHeader(bytes, batch.end)) {
    while (upcoming.length > 0 && upcoming.at(-1)!.firstOffset < batch.nextOffset) {
      aborting.add(upcoming.pop()!.producerId)
    }
    const inDoubt = aborting.size > 0 && batch.attributes & TRANSACTIONAL
    const producerId = inDoubt ? bytes.readBigInt64BE(batch.producerIdAt) : undefined
    const aborted = producerId !== undefined && aborting.has(producerId)
    if (batch.attributes & CONTROL) {
      if (aborted && isAbortMarker(bytes, batch)) aborting.delete(producerId)
    } else if (!aborted && batch.count > 0) {
      readRecords(read, fetched, batch, position, records)
    }
    if (batch.count < batch.nextOffset - batch.baseOffset) cleanedTo = batch.nextOffset
    else if (batch.baseOffset > position) cleanedTo = batch.baseOffset
    position = Math.max(position, batch.nextOffset)
  }
  return { records, position, cleanedTo }
}

/** The position that `decodeBatches` gives. It goes by the batches' lengths, and reads only the last whole one. */
export function positionAfter({ batches: bytes }: Fetched, position: number): number {
  let last = 0
  for (let at = 0; at + PREFIX_BYTES <= bytes.length;) {
    const end = at + PREFIX_BYTES + bytes.readUInt32BE(at + PREFIX_BYTES - 4)
    if (end <= bytes.length) last = at
    at = end
  }
  return Math.max(position, readHeader(bytes, last)?.nextOffset ?? 0)
}

/** Undefined at the end of the bytes, and for a batch that the fetch's size limit cut off. */
function readHeader(bytes: Buffer, at: number): Batch | undefined {
  if (at + PREFIX_BYTES > bytes.length) return undefined
  const cursor = new Cursor(bytes, at)
  const baseOffset = cursor.int64()
  const end = at + PREFIX_BYTES + cursor.int32()
  if (end > bytes.length) return undefined
  cursor.skip(4) // leader epoch
  const format = bytes[cursor.skip(1)]
  if (format !== 2) throw new Error(`offset ${baseOffset} is in message format ${format}; only format 2 can be read`)
  cursor.skip(4) // checksum
  const attributes = cursor.int16()
  const nextOffset = baseOffset + cursor.int32() + 1
  const baseTimestamp = cursor.int64()
  const maxTimestamp = cursor.int64()
  const producerIdAt = cursor.skip(8)
  cursor.skip(6) // producer epoch, base sequence
  const count = cursor.int32()
  if (end < cursor.at) throw new Error(`the batch at offset ${baseOffset} is shorter than its header`)
  return {
    baseOffset,
    nextOffset,
    attributes,
    baseTimestamp,
    maxTimestamp,
    producerIdAt,
    count,
    recordsAt: cursor.at,
    end,
  }
}

function recordsOf(bytes: Buffer, { attributes, recordsAt, end }: Batch): Cursor {
  const codec = attributes & CODEC
  return codec ? new Cursor(decompress(codec, bytes.subarray(recordsAt, end))) : new Cursor(bytes, recordsAt)
}

function readRecords<Item>(
  read: ReadRecord<Item>,
  { partition, batches }: Fetched,
  batch: Batch,
  from: number,
  into: Item[],
): void {
  const cursor = recordsOf(batches, batch)
  for (let index = 0; index < batch.count; index++) {
    const end = cursor.varint() + cursor.at
    cursor.skip(1) // attributes
    const created = batch.baseTimestamp + cursor.varint()
    const timestamp = batch.attributes & LOG_APPEND_TIME ? batch.maxTimestamp : created
    const offset = batch.baseOffset + cursor.varint()
    if (offset >= from) into.push(read(cursor, end, partition, offset, timestamp))
    cursor.skip(end - cursor.at)
  }
}

function isAbortMarker(bytes: Buffer, batch: Batch): boolean {
  if (batch.count === 0) return false
  const cursor = recordsOf(bytes, batch)
  cursor.varint() // length
  cursor.skip(1) // attributes
  cursor.list(3, () => cursor.varint()) // timestamp, offset, key length
  cursor.skip(2) // the key's version
  return cursor.int16() === ABORT_MARKER
}
