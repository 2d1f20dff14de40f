import { gunzipSync } from 'node:zlib'
import { decompress as unzstd } from 'fzstd'
import lz4 from 'lz4js'
import snappy from 'snappyjs'
import { BufferReader } from './buffer-reader'

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1')
const XERIAL_HEADER_BYTES = 16

/** Java's producer cuts snappy into length-prefixed blocks; librdkafka sends one bare block. */
function unsnappy(data: Buffer): Buffer {
  if (!data.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return snappy.uncompress(data)
  const reader = new BufferReader(data, XERIAL_HEADER_BYTES)
  const blocks: Buffer[] = []
  while (reader.at < data.length) blocks.push(snappy.uncompress(data.subarray(reader.skip(reader.int32()), reader.at)))
  return Buffer.concat(blocks)
}

const CODECS: Record<number, (data: Buffer) => Uint8Array> = {
  1: (data) => gunzipSync(data),
  2: unsnappy,
  3: (data) => lz4.decompress(data),
  4: (data) => unzstd(data),
}

export function decompress(codec: number, data: Buffer): Buffer {
  const bytes = CODECS[codec]?.(data)
  if (!bytes) throw new Error(`a record batch uses the unknown compression codec ${codec}`)
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}
