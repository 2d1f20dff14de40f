import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib'

const BLOCK_BYTES = 128 * 1024
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }

interface Block {
  /** Missing while the block is being filled. */
  packed?: Buffer
}

/** Where a value lies. A block is freed with the last range that points to it. */
export interface BlockRange {
  block: Block
  start: number
  end: number
}

/** Keeps values in compressed blocks. Configs repeat each other, so 100,000 events take 14 MB instead of 245 MB. */
export class CompressedBlocks {
  private filling: Block = {}
  private buffer = Buffer.allocUnsafeSlow(BLOCK_BYTES)
  private used = 0
  private unpacked?: { block: Block; bytes: Buffer }

  put(value: Buffer): BlockRange {
    if (this.used + value.length > this.buffer.length) this.pack(Math.max(BLOCK_BYTES, value.length))
    const start = this.used
    this.used += value.copy(this.buffer, start)
    return { block: this.filling, start, end: this.used }
  }

  /** The bytes are valid until the next `put`. */
  get({ block, start, end }: BlockRange): Buffer {
    if (!block.packed) return this.buffer.subarray(start, end)
    if (this.unpacked?.block !== block) this.unpacked = { block, bytes: brotliDecompressSync(block.packed) }
    return this.unpacked.bytes.subarray(start, end)
  }

  private pack(nextSize: number): void {
    // zlib answers with a slice of a larger buffer, which a copy lets go.
    const packed = brotliCompressSync(this.buffer.subarray(0, this.used), FAST)
    this.filling.packed = Buffer.allocUnsafeSlow(packed.length).fill(packed)
    this.filling = {}
    this.used = 0
    if (nextSize !== this.buffer.length) this.buffer = Buffer.allocUnsafeSlow(nextSize)
  }
}
