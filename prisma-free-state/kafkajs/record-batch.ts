import { gzipSync } from 'node:zlib'
import crc32C from 'kafkajs/src/protocol/recordBatch/crc32C/index.js'
import { BufferWriter, fieldSize, varintSize } from './buffer-writer'
import type { ProducerIdentity } from './coordinator'
import type { BinaryRecord } from './decode-batches'

const HEADER_BYTES = 61
const CHECKED_FROM = 21
const TRANSACTIONAL = 0x10
const GZIP = 0x01
/** The attributes, and at their longest the varints of a record's length, timestamp, offset, key, value and headers. */
const RECORD_BYTES = 1 + 5 + 10 + 5 + 5 + 5 + 5

export interface BatchRecord extends Omit<BinaryRecord, 'partition' | 'offset'> {
  /** They follow the headers that are encoded already. */
  addedHeaders: [name: string, value: string | Buffer | null][]
}

/** No less than the record takes in a batch. */
function boundOf({ key, value, headers, addedHeaders }: BatchRecord): number {
  let bytes = RECORD_BYTES + (key?.length ?? 0) + (value?.length ?? 0) + headers.length
  for (const [name, text] of addedHeaders) bytes += 10 + Buffer.byteLength(name) + Buffer.byteLength(text ?? '')
  return bytes
}

/** The size that a broker holds against its limit, for a batch of this record alone. */
export const sizeAlone = (record: BatchRecord): number => HEADER_BYTES + boundOf(record)

/** A batch in record format 2. kafkajs's encoder takes headers as an object, and knows no timestamp 0. */
export class RecordBatch {
  /** No less than its encoded size. */
  bytes = HEADER_BYTES
  private readonly records: BatchRecord[] = []
  private compressed: Buffer | undefined

  constructor(
    readonly topic: string,
    readonly partition: number,
  ) {}

  get count(): number {
    return this.records.length
  }

  /** Refuses a record that would take it past the limit, unless it is the first. */
  add(record: BatchRecord, limit = Infinity): boolean {
    const bytes = this.bytes + boundOf(record)
    if (bytes > limit && this.count > 0) return false
    this.bytes = bytes
    this.records.push(record)
    return true
  }

  /** Add no record afterwards. */
  compress(): this {
    this.compressed = gzipSync(this.writeRecords(new BufferWriter(this.bytes)))
    this.bytes = HEADER_BYTES + this.compressed.length
    return this
  }

  encode({ transactionalId, producerId, producerEpoch }: ProducerIdentity, sequence: number): Buffer {
    const batch = this.compressed
      ? Buffer.concat([Buffer.alloc(HEADER_BYTES), this.compressed])
      : this.writeRecords(new BufferWriter(this.bytes, HEADER_BYTES))
    const latestTime = this.records.reduce((latest, { timestamp }) => Math.max(latest, timestamp), -Infinity)
    let at = batch.writeBigInt64BE(0n) // base offset
    at = batch.writeInt32BE(batch.length - at - 4, at)
    at = batch.writeInt32BE(-1, at) // leader epoch
    const checksumAt = batch.writeInt8(2, at)
    at = batch.writeInt16BE((transactionalId === null ? 0 : TRANSACTIONAL) | (this.compressed ? GZIP : 0), CHECKED_FROM)
    at = batch.writeInt32BE(this.count - 1, at)
    at = batch.writeBigInt64BE(BigInt(this.records[0]!.timestamp), at)
    at = batch.writeBigInt64BE(BigInt(latestTime), at)
    at = batch.writeBigInt64BE(BigInt(producerId), at)
    at = batch.writeInt16BE(producerEpoch, at)
    at = batch.writeInt32BE(sequence, at)
    batch.writeInt32BE(this.count, at)
    batch.writeUInt32BE(crc32C(batch.subarray(CHECKED_FROM)), checksumAt)
    return batch
  }

  private writeRecords(writer: BufferWriter): Buffer {
    const firstTime = this.records[0]!.timestamp
    this.records.forEach((record, index) => writeRecord(writer, record, index, record.timestamp - firstTime))
    return writer.written
  }
}

function writeRecord(writer: BufferWriter, record: BatchRecord, offsetDelta: number, timeDelta: number): void {
  const { key, value, headers, addedHeaders } = record
  const added = addedHeaders.flat().map((text) => (text === null ? null : Buffer.from(text)))
  const headerCount = record.headerCount + addedHeaders.length
  let length = 1 + varintSize(timeDelta) + varintSize(offsetDelta) + fieldSize(key) + fieldSize(value)
  length += varintSize(headerCount) + headers.length
  for (const each of added) length += fieldSize(each)

  writer.varint(length)
  writer.varint(0) // attributes
  writer.varint(timeDelta)
  writer.varint(offsetDelta)
  writer.field(key)
  writer.field(value)
  writer.varint(headerCount)
  writer.raw(headers)
  for (const each of added) writer.field(each)
}
