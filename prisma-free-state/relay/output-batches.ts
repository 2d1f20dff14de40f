import type { BinaryRecord } from '@/prisma-free-state/kafkajs/decode-batches'
import { RecordBatch, sizeAlone, type BatchRecord } from '@/prisma-free-state/kafkajs/record-batch'
import type { OutputRecord, RelayOptions } from './types'

const TRANSACTION_BYTES = 4 * 1024 * 1024
const BATCH_BYTES = 1024 * 1024
/** A topic with a `compression.type` holds the compressed batch against its limit, and that can be the larger. */
const BATCH_SHARE = 0.9
const BARE = { key: null, headerCount: 0, headers: Buffer.alloc(0) }

/** Where an output topic's records go, and the largest batch that it takes. */
export interface OutputPartition {
  partition: number
  maxBytes: number
}

/** What one transaction writes. */
export interface OutputBatches {
  /** In the order of sending. */
  batches: RecordBatch[]
  outcomes: Map<string, number>
  /** The index of the first record that is left for the next transaction. */
  next: number
  /** Whether a size limit has decided how a record is written. */
  hitLimit: boolean
}

function toBatchRecord(input: BinaryRecord, { value, bare, headers: addedHeaders = [] }: OutputRecord): BatchRecord {
  const { key, headerCount, headers } = bare ? BARE : input
  return { timestamp: input.timestamp, key, value, headerCount, headers, addedHeaders }
}

/** Routes the records from `start` on, until they end or a transaction is full. */
export function pack(
  records: BinaryRecord[],
  start: number,
  route: RelayOptions['route'],
  outputOf: (topic: string) => OutputPartition,
): OutputBatches {
  const packed: OutputBatches = { batches: [], outcomes: new Map(), next: start, hitLimit: false }
  const open = new Map<string, RecordBatch>()
  let input: BinaryRecord
  function batchOf(topic: string, record: BatchRecord): RecordBatch {
    const batch = new RecordBatch(topic, outputOf(topic).partition)
    batch.add(record)
    return batch
  }
  function fitsPlain(topic: string, record: BatchRecord): boolean {
    const within = sizeAlone(record) <= outputOf(topic).maxBytes
    packed.hitLimit ||= !within
    return within
  }
  function fits(output: OutputRecord): boolean {
    const [{ topic }, record] = [output, toBatchRecord(input, output)]
    if (fitsPlain(topic, record)) return true
    // A record that is over the limit as it came may have got into the input compressed.
    if (fitsPlain(topic, { ...record, value: input.value })) return false
    return batchOf(topic, record).compress().bytes <= outputOf(topic).maxBytes
  }

  for (let bytes = 0; packed.next < records.length && bytes < TRANSACTION_BYTES; packed.next++) {
    input = records[packed.next]!
    const output = route(input, fits)
    const { topic, outcome } = output
    const record = toBatchRecord(input, output)
    if (!fitsPlain(topic, record)) {
      open.delete(topic)
      packed.batches.push(batchOf(topic, record).compress())
    } else if (!open.get(topic)?.add(record, Math.min(BATCH_BYTES, outputOf(topic).maxBytes) * BATCH_SHARE)) {
      open.set(topic, batchOf(topic, record))
      packed.batches.push(open.get(topic)!)
    }
    bytes += sizeAlone(record)
    packed.outcomes.set(outcome, (packed.outcomes.get(outcome) ?? 0) + 1)
  }
  return packed
}
