import { gunzipSync } from 'node:zlib'
import { decompress as unzstd } from 'fzstd'
import lz4 from 'lz4js'
import snappy from 'snappyjs'
import { StoreError } from '@/prisma-free-state/errors'
import { BufferReader } from './buffer-reader'

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1')
const XERIAL_HEADER_BYTES = 16
const LZ4_MAGIC = 0x184d2204
const ZSTD_BLOCK_BYTES = 128 * 1024

const tooLarge = (): never => {
  throw new StoreError('too-large', 'A record batch unpacks to more than is allowed')
}

function gunzip(data: Buffer, limit: number): Buffer {
  try {
    return gunzipSync(data, limit === Infinity ? {} : { maxOutputLength: limit })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') tooLarge()
    throw error
  }
}

/** Java's producer cuts snappy into length-prefixed blocks; librdkafka sends one bare block. Each starts with its size. */
function unsnappy(data: Buffer, limit: number): Buffer {
  const unpack = (block: Buffer): Buffer =>
    (limit -= new BufferReader(block).unsignedVarint()) < 0 ? tooLarge() : snappy.uncompress(block)
  if (!data.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return unpack(data)
  const reader = new BufferReader(data, XERIAL_HEADER_BYTES)
  const blocks: Buffer[] = []
  while (reader.at < data.length) blocks.push(unpack(data.subarray(reader.skip(reader.int32()), reader.at)))
  return Buffer.concat(blocks)
}

/** It goes block by block, since lz4js believes the size that a frame claims, and never stops at the end of its output. */
function unlz4(data: Buffer, limit: number): Buffer {
  if (data.readUInt32LE(0) !== LZ4_MAGIC) throw new Error('a record batch is not an LZ4 frame')
  const [hasSize, hasChecksums, blockBytes] = [data[4]! & 0x08, data[4]! & 0x10, 256 * 4 ** ((data[5]! >> 4) & 7)]
  const reader = new BufferReader(data, hasSize ? 15 : 7)
  const blocks: { at: number; size: number; stored: boolean }[] = []
  for (let head; (head = data.readUInt32LE(reader.skip(4))) !== 0;) {
    const size = head & 0x7fffffff
    blocks.push({ at: reader.skip(size + (hasChecksums ? 4 : 0)), size, stored: head !== size })
  }
  // A byte of LZ4 stands for at most 255.
  const output = Buffer.alloc(Math.min(limit, blocks.length * blockBytes, data.length * 255))
  let length = 0
  for (const { at, size, stored } of blocks) {
    if (stored) data.copy(output, length, at, at + size)
    length = stored ? length + size : lz4.decompressBlock(data, output, at, size, length)
    if (length > output.length) tooLarge()
  }
  return output.subarray(0, length)
}

/**
 * The blocks' headers tell the most that a frame can hold, before anything is unpacked. With a buffer of that size,
 * fzstd makes no window of the size that the frame asks for. Zeros may follow the content.
 */
function unzstdWithin(data: Buffer, limit: number): Uint8Array {
  const flags = data.readUInt8(4)
  const [sizeFlag, singleSegment, hasChecksum] = [flags >> 6, (flags >> 5) & 1, flags & 4]
  const headerBytes = 6 - singleSegment + [0, 1, 2, 4][flags & 3]! + (sizeFlag ? 1 << sizeFlag : singleSegment)
  const reader = new BufferReader(data, headerBytes)
  let most = 0
  for (let last = 0; !last;) {
    const head = data.readUIntLE(reader.skip(3), 3)
    const [repeated, compressed, size] = [(head & 6) === 2, (head & 6) === 4, head >> 3]
    reader.skip(repeated ? 1 : size)
    if ((most += compressed ? ZSTD_BLOCK_BYTES : size) > limit) tooLarge()
    last = head & 1
  }
  if (reader.at + hasChecksum !== data.length) throw new Error('a record batch is not a single zstd frame')
  const output = new Uint8Array(most)
  unzstd(data, output)
  return output
}

const CODECS: Record<number, (data: Buffer, limit: number) => Uint8Array> = {
  1: gunzip,
  2: unsnappy,
  3: unlz4,
  4: (data, limit) => (limit === Infinity ? unzstd(data) : unzstdWithin(data, limit)),
}

/** Throws `too-large` as soon as the output is known to pass the limit. */
export function decompress(codec: number, data: Buffer, limit = Infinity): Buffer {
  const bytes = CODECS[codec]?.(data, limit)
  if (!bytes) throw new Error(`a record batch uses the unknown compression codec ${codec}`)
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}
