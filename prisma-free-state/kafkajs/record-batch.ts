import { gzipSync } from 'node:zlib'
import { Cursor } from './buffer-reader'
import { checksum, type Author } from './produce'
import type { ReadRecord } from './decode-batches'
import type { InputRecord, OutputRecord } from '@/prisma-free-state/relay/types'

const HEADER_BYTES = 61
const CHECKED_FROM = 21
const TRANSACTIONAL = 0x10
const GZIP = 0x01
/** The attributes, and at their longest the varints of a record's length, timestamp, offset, key, value and headers. */
const RECORD_BYTES = 1 + 5 + 10 + 5 + 5 + 5 + 5
const NO_HEADERS = Buffer.alloc(0)

/** An arrival with what is passed on unseen. Its headers stay encoded, which keeps their bytes, repeats and order. */
export interface Carried extends InputRecord {
  timestamp: number
  headerCount: number
  headers: Buffer
}

export const readCarried: ReadRecord<Carried> = (cursor, end, partition, offset, timestamp) => {
  const key = cursor.slice(cursor.varint())
  const value = cursor.slice(cursor.varint())
  const headerCount = cursor.varint()
  const headers = headerCount > 0 ? cursor.bytes.subarray(cursor.at, end) : NO_HEADERS
  return { partition, offset, timestamp, key, value, headerCount, headers }
}

/** No less than the record takes in a batch. */
function boundOf(from: Carried, { value, headers, bare }: OutputRecord): number {
  let bytes = RECORD_BYTES + (value?.length ?? 0) + (bare ? 0 : (from.key?.length ?? 0) + from.headers.length)
  for (const [name, text] of headers ?? []) bytes += 10 + Buffer.byteLength(name) + Buffer.byteLength(text)
  return bytes
}

/** The size that a broker holds against its limit, for a batch of this record alone. */
export const sizeAlone = (from: Carried, departure: OutputRecord): number => HEADER_BYTES + boundOf(from, departure)

const zigzag = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value)

function varintSize(value: number): number {
  let size = 1
  for (let rest = zigzag(value); rest > 0x7f; rest = Math.floor(rest / 128)) size++
  return size
}

const fieldSize = (bytes: Buffer | null): number => (bytes ? varintSize(bytes.length) + bytes.length : 1)

class Quill extends Cursor {
  putVarint(value: number): void {
    let rest = zigzag(value)
    for (; rest > 0x7f; rest = Math.floor(rest / 128)) this.bytes[this.at++] = (rest % 128) | 0x80
    this.bytes[this.at++] = rest
  }

  put(bytes: Buffer): void {
    this.bytes.set(bytes, this.skip(bytes.length))
  }

  putField(bytes: Buffer | null): void {
    this.putVarint(bytes ? bytes.length : -1)
    if (bytes) this.put(bytes)
  }
}

/** A batch in record format 2. kafkajs's encoder takes headers as an object, and knows no timestamp 0. */
export class RecordBatch {
  /** No less than its encoded size. */
  bytes = HEADER_BYTES
  private readonly records: [Carried, OutputRecord][] = []
  private squeezed: Buffer | undefined

  constructor(readonly topic: string) {}

  /** One record, compressed. Add no other. */
  static squeeze(from: Carried, departure: OutputRecord): RecordBatch {
    const batch = new RecordBatch(departure.topic)
    const quill = new Quill(Buffer.allocUnsafe(boundOf(from, departure)))
    putRecord(quill, from, departure, 0, 0)
    batch.records.push([from, departure])
    batch.squeezed = gzipSync(quill.bytes.subarray(0, quill.at))
    batch.bytes += batch.squeezed.length
    return batch
  }

  get count(): number {
    return this.records.length
  }

  /** Refuses a record that would take it past the limit, unless it is the first. */
  add(from: Carried, departure: OutputRecord, limit: number): boolean {
    const bytes = this.bytes + boundOf(from, departure)
    if (bytes > limit && this.count > 0) return false
    this.bytes = bytes
    this.records.push([from, departure])
    return true
  }

  encode({ producerId, producerEpoch }: Author, sequence: number): Buffer {
    const quill = new Quill(Buffer.allocUnsafe(this.bytes), HEADER_BYTES)
    const firstTime = this.records[0]![0].timestamp
    let latestTime = firstTime
    this.records.forEach(([from, departure], index) => {
      latestTime = Math.max(latestTime, from.timestamp)
      if (this.squeezed) quill.put(this.squeezed)
      else putRecord(quill, from, departure, index, from.timestamp - firstTime)
    })

    const batch = quill.bytes.subarray(0, quill.at)
    let at = batch.writeBigInt64BE(0n) // base offset
    at = batch.writeInt32BE(batch.length - at - 4, at)
    at = batch.writeInt32BE(-1, at) // leader epoch
    const checksumAt = batch.writeInt8(2, at)
    at = batch.writeInt16BE(TRANSACTIONAL | (this.squeezed ? GZIP : 0), CHECKED_FROM)
    at = batch.writeInt32BE(this.count - 1, at)
    at = batch.writeBigInt64BE(BigInt(firstTime), at)
    at = batch.writeBigInt64BE(BigInt(latestTime), at)
    at = batch.writeBigInt64BE(BigInt(producerId), at)
    at = batch.writeInt16BE(producerEpoch, at)
    at = batch.writeInt32BE(sequence, at)
    batch.writeInt32BE(this.count, at)
    batch.writeUInt32BE(checksum(batch.subarray(CHECKED_FROM)), checksumAt)
    return batch
  }
}

function putRecord(quill: Quill, from: Carried, departure: OutputRecord, index: number, delay: number): void {
  const { value, bare } = departure
  const key = bare ? null : from.key
  const kept = bare ? NO_HEADERS : from.headers
  const added = departure.headers?.flat().map((text) => Buffer.from(text)) ?? []
  const headerCount = (bare ? 0 : from.headerCount) + added.length / 2
  let length = 1 + varintSize(delay) + varintSize(index) + fieldSize(key) + fieldSize(value)
  length += varintSize(headerCount) + kept.length
  for (const each of added) length += fieldSize(each)

  quill.putVarint(length)
  quill.putVarint(0) // attributes
  quill.putVarint(delay)
  quill.putVarint(index)
  quill.putField(key)
  quill.putField(value)
  quill.putVarint(headerCount)
  quill.put(kept)
  for (const each of added) quill.putField(each)
}
