import { RecordBatch, sizeAlone, type Carried } from '@/prisma-free-state/kafkajs/record-batch'
import type { OutputRecord, RelayOptions } from './types'

const TRANSACTION_BYTES = 4 * 1024 * 1024
const BATCH_BYTES = 1024 * 1024
/** A topic with a `compression.type` holds the compressed batch against its limit, and that can be the larger. */
const BATCH_SHARE = 0.9

/** What one transaction writes. */
export interface Shipment {
  /** In the order of sending. */
  batches: RecordBatch[]
  outcomes: Map<string, number>
  /** The index of the first record that is left for the next. */
  next: number
  /** Whether a size limit has decided how a record is written. */
  cramped: boolean
}

/** Routes the records from `start` on, until they end or a transaction is full. */
export function pack(
  records: Carried[],
  start: number,
  route: RelayOptions['route'],
  limitOf: (topic: string) => number,
): Shipment {
  const shipment: Shipment = { batches: [], outcomes: new Map(), next: start, cramped: false }
  const open = new Map<string, RecordBatch>()
  let record: Carried
  const fitsPlain = (departure: OutputRecord): boolean => {
    const within = sizeAlone(record, departure) <= limitOf(departure.topic)
    shipment.cramped ||= !within
    return within
  }
  // A record that is over the limit as it came may have got into the input compressed.
  const fits = (departure: OutputRecord): boolean =>
    fitsPlain(departure) ||
    (!fitsPlain({ ...departure, value: record.value }) &&
      RecordBatch.squeeze(record, departure).bytes <= limitOf(departure.topic))

  for (let bytes = 0; shipment.next < records.length && bytes < TRANSACTION_BYTES; shipment.next++) {
    record = records[shipment.next]!
    const departure = route(record, fits)
    const { topic, outcome } = departure
    const limit = Math.min(BATCH_BYTES, limitOf(topic)) * BATCH_SHARE
    if (!fitsPlain(departure)) {
      open.delete(topic)
      shipment.batches.push(RecordBatch.squeeze(record, departure))
    } else if (!open.get(topic)?.add(record, departure, limit)) {
      const batch = new RecordBatch(topic)
      batch.add(record, departure, limit)
      open.set(topic, batch)
      shipment.batches.push(batch)
    }
    bytes += sizeAlone(record, departure)
    shipment.outcomes.set(outcome, (shipment.outcomes.get(outcome) ?? 0) + 1)
  }
  return shipment
}
