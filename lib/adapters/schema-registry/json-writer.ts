import { decimalText } from '@/lib/domain/payloads/decimal'
import { PayloadError } from './errors'

export const MAX_CHARACTERS = 1_000_000
const MAX_DEPTH = 200

/**
 * Collects the JSON that a binary payload stands for. Every item adds to it, so its limits also bound the time and
 * memory of a decoding: a few bytes of Avro can claim billions of nulls.
 */
export class JsonWriter {
  text = ''
  private depth = 0
  private readonly plausible: number

  constructor(payloadBytes: number) {
    this.plausible = 16_384 + 256 * payloadBytes
  }

  raw(json: string): void {
    this.text += json
    if (this.text.length > MAX_CHARACTERS) throw new PayloadError('it is too long', 'too-long')
    if (this.text.length > this.plausible) throw new PayloadError('it claims far more items than its size allows')
  }

  string(value: string): void {
    this.raw(JSON.stringify(value.slice(0, MAX_CHARACTERS)))
  }

  bytes(value: Buffer): void {
    this.string(value.toString('base64', 0, MAX_CHARACTERS))
  }

  decimal(digits: Buffer, scale: number): void {
    const text = decimalText(digits, scale)
    if (text) this.raw(text)
    else this.bytes(digits)
  }

  /** JSON has no number for NaN and the infinities. */
  double(value: number): void {
    this.raw(Number.isFinite(value) ? String(value) : `"${value}"`)
  }

  /** Writes the fewest digits that stand for the same 32 bits: 0.1, and not 0.10000000149011612. */
  float(value: number): void {
    const shorter = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)))
    this.double(shorter.find((each) => Math.fround(each) === value) ?? value)
  }

  /** Writes an array or an object. `write` writes one of its items. */
  list<Item>(brackets: '[]' | '{}', items: Iterable<Item>, write: (item: Item) => void): void {
    if (++this.depth > MAX_DEPTH) throw new PayloadError(`it is nested more than ${MAX_DEPTH} deep`)
    this.raw(brackets[0]!)
    let separator = ''
    for (const item of items) {
      this.raw(separator)
      write(item)
      separator = ','
    }
    this.raw(brackets[1]!)
    this.depth--
  }

  /** Starts a member of an object. */
  name(name: string): void {
    this.string(name)
    this.raw(':')
  }
}
