import { BufferReader } from './buffer-reader'
import { decompress } from './codecs'
import type { Fetched } from './fetch'
import type { RawRecord } from './raw-record'

const CODEC = 0x07
const LOG_APPEND_TIME = 0x08
const TRANSACTIONAL = 0x10
const CONTROL = 0x20
const ABORT_MARKER = 0
/** The base offset and the length of the rest. */
const PREFIX_BYTES = 12
const NO_HEADERS = Buffer.alloc(0)

export interface Batch {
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

/** Makes an item of the record whose key is at the reader, and whose last header ends at `end`. */
export type ReadRecord<Item> = (
  reader: BufferReader,
  end: number,
  partition: number,
  offset: number,
  time: number,
) => Item

const readRaw: ReadRecord<RawRecord> = (reader, end, partition, offset, timestamp) => {
  const keyLength = reader.varint()
  const key = reader.text(keyLength)
  const { bytes, at: start } = reader
  const record: RawRecord = { partition, offset, timestamp, key, bytes, start, end }
  if (key?.includes('\uFFFD')) record.binaryKey = bytes.subarray(start - keyLength, start)
  return record
}

/** A record as bytes. Its headers stay encoded, which keeps their bytes, repeats and order. */
export interface BinaryRecord {
  partition: number
  offset: number
  timestamp: number
  key: Buffer | null
  value: Buffer | null
  headerCount: number
  headers: Buffer
}

export const readBinaryRecord: ReadRecord<BinaryRecord> = (reader, end, partition, offset, timestamp) => {
  const key = reader.slice(reader.varint())
  const value = reader.slice(reader.varint())
  const headerCount = reader.varint()
  const headers = headerCount > 0 ? reader.bytes.subarray(reader.at, end) : NO_HEADERS
  return { partition, offset, timestamp, key, value, headerCount, headers }
}

export function decodeBatches(fetched: Fetched, position: number): Decoded<RawRecord> {
  return decodeBatchesWith(readRaw, fetched, position)
}

/**
 * The committed records of a fetch from `position` on, and the position after it. Every whole batch moves the
 * position, also one that is aborted, a transaction marker, or emptied by compaction.
 */
export function decodeBatchesWith<Item>(read: ReadRecord<Item>, fetched: Fetched, position: number): Decoded<Item> {
  const records: Item[] = []
  let cleanedTo = 0
  forEachBatch(fetched, (batch, committed) => {
    if (committed) readRecords(read, fetched, batch, position, records)
    if (batch.count < batch.nextOffset - batch.baseOffset) cleanedTo = batch.nextOffset
    else if (batch.baseOffset > position) cleanedTo = batch.baseOffset
    position = Math.max(position, batch.nextOffset)
  })
  return { records, position, cleanedTo }
}

/** Visits every whole batch of a fetch, and says whether it holds committed records. */
export function forEachBatch(fetched: Fetched, visit: (batch: Batch, committed: boolean) => void): void {
  const { batches: bytes } = fetched
  const upcoming = fetched.aborted.toSorted((a, b) => b.firstOffset - a.firstOffset)
  const aborting = new Set<bigint>()

  for (let batch = readHeader(bytes, 0); batch; batch = readHeader(bytes, batch.end)) {
    while (upcoming.length > 0 && upcoming.at(-1)!.firstOffset < batch.nextOffset) {
      aborting.add(upcoming.pop()!.producerId)
    }
    const mayBeAborted = aborting.size > 0 && batch.attributes & TRANSACTIONAL
    const producerId = mayBeAborted ? bytes.readBigInt64BE(batch.producerIdAt) : undefined
    const aborted = producerId !== undefined && aborting.has(producerId)
    const control = batch.attributes & CONTROL
    if (control && aborted && isAbortMarker(bytes, batch)) aborting.delete(producerId)
    visit(batch, !control && !aborted && batch.count > 0)
  }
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
  const reader = new BufferReader(bytes, at)
  const baseOffset = reader.int64()
  const end = at + PREFIX_BYTES + reader.int32()
  if (end > bytes.length) return undefined
  reader.skip(4) // leader epoch
  const format = bytes[reader.skip(1)]
  if (format !== 2) throw new Error(`offset ${baseOffset} is in message format ${format}; only format 2 can be read`)
  reader.skip(4) // checksum
  const attributes = reader.int16()
  const nextOffset = baseOffset + reader.int32() + 1
  const baseTimestamp = reader.int64()
  const maxTimestamp = reader.int64()
  const producerIdAt = reader.skip(8)
  reader.skip(6) // producer epoch, base sequence
  const count = reader.int32()
  if (end < reader.at) throw new Error(`the batch at offset ${baseOffset} is shorter than its header`)
  return {
    baseOffset,
    nextOffset,
    attributes,
    baseTimestamp,
    maxTimestamp,
    producerIdAt,
    count,
    recordsAt: reader.at,
    end,
  }
}

export const timestampOf = (batch: Batch, delta: number): number =>
  batch.attributes & LOG_APPEND_TIME ? batch.maxTimestamp : batch.baseTimestamp + delta

/** A reader at the batch's first record. `limit` bounds what a compressed batch may unpack to. */
export function recordsOf(bytes: Buffer, { attributes, recordsAt, end }: Batch, limit?: number): BufferReader {
  const codec = attributes & CODEC
  return codec
    ? new BufferReader(decompress(codec, bytes.subarray(recordsAt, end), limit))
    : new BufferReader(bytes, recordsAt)
}

function readRecords<Item>(
  read: ReadRecord<Item>,
  { partition, batches }: Fetched,
  batch: Batch,
  from: number,
  into: Item[],
): void {
  const reader = recordsOf(batches, batch)
  for (let index = 0; index < batch.count; index++) {
    const end = reader.varint() + reader.at
    reader.skip(1) // attributes
    const timestamp = timestampOf(batch, reader.varint())
    const offset = batch.baseOffset + reader.varint()
    if (offset >= from) into.push(read(reader, end, partition, offset, timestamp))
    reader.skip(end - reader.at)
  }
}

function isAbortMarker(bytes: Buffer, batch: Batch): boolean {
  if (batch.count === 0) return false
  const reader = recordsOf(bytes, batch)
  reader.varint() // length
  reader.skip(1) // attributes
  reader.list(3, () => reader.varint()) // timestamp, offset, key length
  reader.skip(2) // the key's version
  return reader.int16() === ABORT_MARKER
}
