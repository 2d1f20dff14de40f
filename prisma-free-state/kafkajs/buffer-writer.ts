const zigzag = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value)

export function varintSize(value: number): number {
  let size = 1
  for (let rest = zigzag(value); rest > 0x7f; rest = Math.floor(rest / 128)) size++
  return size
}

export const fieldSize = (bytes: Buffer | null): number => (bytes ? varintSize(bytes.length) + bytes.length : 1)

/** Writes the parts of a record in sequence, into a buffer that is known to be large enough. */
export class BufferWriter {
  private readonly bytes: Buffer

  constructor(
    size: number,
    private at = 0,
  ) {
    this.bytes = Buffer.allocUnsafe(size)
  }

  get written(): Buffer {
    return this.bytes.subarray(0, this.at)
  }

  varint(value: number): void {
    let rest = zigzag(value)
    for (; rest > 0x7f; rest = Math.floor(rest / 128)) this.bytes[this.at++] = (rest % 128) | 0x80
    this.bytes[this.at++] = rest
  }

  raw(bytes: Buffer): void {
    this.bytes.set(bytes, this.at)
    this.at += bytes.length
  }

  /** Writes a length and then the bytes. */
  field(bytes: Buffer | null): void {
    this.varint(bytes ? bytes.length : -1)
    if (bytes) this.raw(bytes)
  }
}
