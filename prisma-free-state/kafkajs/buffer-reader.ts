/** Reads Kafka's primitive types in sequence. Offsets and timestamps are numbers: they stay far below 2^53. */
export class BufferReader {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  /** Moves on by `length` bytes, and returns where they began. */
  skip(length: number): number {
    const start = this.at
    if (length < 0 || start + length > this.bytes.length) throw new RangeError('Kafka sent a malformed message')
    this.at += length
    return start
  }

  int16(): number {
    return this.bytes.readInt16BE(this.skip(2))
  }

  int32(): number {
    return this.bytes.readInt32BE(this.skip(4))
  }

  int64(): number {
    return this.int32() * 2 ** 32 + this.bytes.readUInt32BE(this.skip(4))
  }

  unsignedVarint(): number {
    let value = 0
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.skip(1)]!
      value += (byte & 0x7f) * scale
      if (byte < 0x80) return value
    }
  }

  varint(): number {
    const zigzag = this.unsignedVarint()
    return zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2
  }

  /** The length of a string or list in a flexible version of a message. */
  compactLength(): number {
    return this.unsignedVarint() - 1
  }

  /** A string in a flexible version. Null reads as empty. */
  compactText(): string {
    return this.text(this.compactLength()) ?? ''
  }

  /** A list in a flexible version, whose items each end in tagged fields. */
  structs<Item>(fields: () => Item): Item[] {
    return this.list(this.compactLength(), () => {
      const item = fields()
      this.skipTags()
      return item
    })
  }

  skipTags(): void {
    for (let tags = this.unsignedVarint(); tags > 0; tags--) {
      this.unsignedVarint()
      this.skip(this.unsignedVarint())
    }
  }

  /** A negative length stands for null, here and in `text`. */
  slice(length: number): Buffer | null {
    return length < 0 ? null : this.bytes.subarray(this.skip(length), this.at)
  }

  text(length: number): string | null {
    return length < 0 ? null : this.bytes.toString('utf8', this.skip(length), this.at)
  }

  list<Item>(length: number, item: () => Item): Item[] {
    const items: Item[] = []
    while (items.length < length) items.push(item())
    return items
  }
}
