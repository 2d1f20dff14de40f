import type { OffsetSpan, RecordQuery, TopicRecord } from '@/prisma-free-state/browse/types'
import type { BufferReader } from './buffer-reader'
import { timestampOf, type Batch } from './decode-batches'

const FIELD_BYTES = 1024 * 1024
const MAX_HEADERS = 100
const HEADER_NAME_BYTES = 256
const HEADER_VALUE_BYTES = 64 * 1024

const copy = (bytes: Buffer | null, max: number): Buffer | null => bytes && Buffer.from(bytes.subarray(0, max))

/** Of too many headers the last are kept, since Connect appends its own. */
function readHeaders(reader: BufferReader, whole: boolean): Pick<TopicRecord, 'headers' | 'headersCut'> {
  const count = reader.varint()
  const kept = whole ? count : Math.min(count, MAX_HEADERS)
  for (let fields = 2 * (count - kept); fields > 0; fields--) reader.skip(Math.max(reader.varint(), 0))
  let headersCut = count > kept
  const field = (limit: number): Buffer | null => {
    const max = whole ? Infinity : limit
    const bytes = reader.slice(reader.varint())
    headersCut ||= bytes !== null && bytes.length > max
    return copy(bytes, max)
  }
  const headers = reader.list(kept, () => ({
    name: field(HEADER_NAME_BYTES)?.toString() ?? '',
    value: field(HEADER_VALUE_BYTES),
  }))
  return { headers, headersCut }
}

/**
 * Copies the first or last records that a batch has within a span, from that end inwards. It only steps over the
 * others, and leaves the reader behind the last record that it has looked at.
 */
export function pickRecords(
  reader: BufferReader,
  batch: Batch,
  { topic, partition, from, to }: OffsetSpan,
  { take, limit, whole = false, maxFieldBytes = whole ? Infinity : FIELD_BYTES }: Omit<RecordQuery, 'ranges'>,
): TopicRecord[] {
  const ring: number[] = []
  let found = 0
  for (let index = 0; index < batch.count && (take === 'last' || found < limit); index++) {
    const end = reader.varint() + reader.at
    reader.skip(1) // attributes
    const at = reader.at
    reader.varint() // timestamp
    const offset = batch.baseOffset + reader.varint()
    if (offset >= to) break
    if (offset >= from) ring[found++ % limit] = at
    reader.skip(end - reader.at)
  }
  const reached = reader.at
  const records = ring
    .sort((a, b) => (take === 'first' ? a - b : b - a))
    .map((at): TopicRecord => {
      reader.at = at
      const timestamp = timestampOf(batch, reader.varint())
      const offset = batch.baseOffset + reader.varint()
      const [key, value] = [reader.slice(reader.varint()), reader.slice(reader.varint())]
      const fields = { key: copy(key, maxFieldBytes), value: copy(value, maxFieldBytes) }
      const sizes = { keySize: key?.length ?? 0, valueSize: value?.length ?? 0 }
      return { topic, partition, offset, timestamp, ...fields, ...sizes, ...readHeaders(reader, whole) }
    })
  reader.at = reached
  return records
}
