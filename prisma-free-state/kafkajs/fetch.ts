import fetchRequest from 'kafkajs/src/protocol/requests/fetch/v11/request.js'
import { BufferReader } from './buffer-reader'
import { exchange, type RawBroker } from './cluster'
import { throwIfFailed } from './error-codes'

export const LONG_POLL_MS = 2000
const MAX_BYTES = 4 * 1024 * 1024
const READ_COMMITTED = 1

export interface Fetched {
  partition: number
  highWatermark: number
  aborted: { producerId: bigint; firstOffset: number }[]
  /** Record batches as they lie in the log. The last may be cut off. */
  batches: Buffer
}

/** Fetch v11, with the batches left undecoded: kafkajs's decoder drops the empty ones, and with them their offsets. */
export function fetchBatches(
  broker: RawBroker,
  topic: string,
  from: [number, number][],
  maxBytes = MAX_BYTES,
): Promise<Fetched[]> {
  const partitions = from.map(([partition, fetchOffset]) => ({ partition, fetchOffset, maxBytes }))
  const request = fetchRequest({
    replicaId: -1,
    isolationLevel: READ_COMMITTED,
    maxWaitTime: LONG_POLL_MS,
    minBytes: 1,
    maxBytes,
    topics: [{ topic, partitions }],
  })
  return exchange(broker, request, decodeFetch)
}

function decodeFetch(raw: Buffer): Fetched[] {
  const reader = new BufferReader(raw)
  reader.skip(4) // throttle time
  throwIfFailed(reader.int16())
  reader.skip(4) // fetch session
  const topics = reader.list(reader.int32(), () => {
    reader.skip(reader.int16()) // name
    return reader.list(reader.int32(), () => decodePartition(reader))
  })
  return topics.flat()
}

function decodePartition(reader: BufferReader): Fetched {
  const partition = reader.int32()
  throwIfFailed(reader.int16())
  const highWatermark = reader.int64()
  reader.skip(16) // last stable offset, log start offset
  const aborted = reader.list(reader.int32(), () => ({
    producerId: reader.bytes.readBigInt64BE(reader.skip(8)),
    firstOffset: reader.int64(),
  }))
  reader.skip(4) // preferred read replica
  return { partition, highWatermark, aborted, batches: reader.slice(reader.int32()) ?? Buffer.alloc(0) }
}
