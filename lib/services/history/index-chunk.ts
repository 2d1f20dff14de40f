import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib'

const EVENTS = 1024
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }

/** The numbers that filters need of an event. `id` and `name` are hashes, and `kind` is a position in a shared list. */
const COLUMNS = ['offset', 'at', 'id', 'name', 'bytes', 'kind'] as const
export type EventNumbers = Record<(typeof COLUMNS)[number], number>

/** What only a search or a list of revisions needs. */
export type EventTexts = [name: string, text: string, before: string, after: string]

let unpacked: { chunk: IndexChunk; texts: EventTexts[] } | undefined

/** The index of a run of events: their numbers in typed arrays, and their texts compressed once the chunk is full. */
export class IndexChunk {
  length = 0
  hasComments = true
  readonly offset = new Float64Array(EVENTS)
  readonly at = new Float64Array(EVENTS)
  readonly id = new Float64Array(EVENTS)
  readonly name = new Float64Array(EVENTS)
  readonly bytes = new Uint32Array(EVENTS)
  readonly kind = new Uint32Array(EVENTS)
  private content: EventTexts[] | Buffer = []

  get full(): boolean {
    return this.length === EVENTS
  }

  /** The memory that it takes once it is full. */
  get size(): number {
    return COLUMNS.reduce((sum, column) => sum + this[column].byteLength, this.content.length)
  }

  add(numbers: EventNumbers, texts: EventTexts): void {
    for (const column of COLUMNS) this[column][this.length] = numbers[column]
    this.length = this.texts().push(texts)
    if (this.full) this.pack(this.texts())
  }

  /** Of a full chunk. Its events are then no longer found by their comments. */
  dropComments(): void {
    this.pack(this.texts().map(([name, , before, after]) => [name, '', before, after]))
    this.hasComments = false
    unpacked = undefined
  }

  texts(): EventTexts[] {
    if (Array.isArray(this.content)) return this.content
    if (unpacked?.chunk !== this)
      unpacked = { chunk: this, texts: JSON.parse(brotliDecompressSync(this.content).toString()) as EventTexts[] }
    return unpacked.texts
  }

  private pack(texts: EventTexts[]): void {
    // zlib answers with a slice of a larger buffer, which a copy lets go.
    const packed = brotliCompressSync(JSON.stringify(texts), FAST)
    this.content = Buffer.allocUnsafeSlow(packed.length).fill(packed)
  }
}
