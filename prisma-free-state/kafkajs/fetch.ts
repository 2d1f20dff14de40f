import errors from 'kafkajs/src/protocol/error.js'
import fetchRequest from 'kafkajs/src/protocol/requests/fetch/v11/request.js'
import { Cursor } from './buffer-reader'
import { exchange, type RawBroker } from './cluster'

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

export function throwIfFailed(errorCode: number): void {
  if (errorCode !== 0) throw errors.createErrorFromCode(errorCode)
}

function decodeFetch(raw: Buffer): Fetched[] {
  const cursor = new Cursor(raw)
  cursor.skip(4) // throttle time
  throwIfFailed(cursor.int16())
  cursor.skip(4) // fetch session
  const topics = cursor.list(cursor.int32(), () => {
    cursor.skip(cursor.int16()) // name
    return cursor.list(cursor.int32(), () => decodePartition(cursor))
  })
  return topics.flat()
}

function decodePartition(cursor: Cursor): Fetched {
  const partition = cursor.int32()
  throwIfFailed(cursor.int16())
  const highWatermark = cursor.int64()
  cursor.skip(16) // last stable offset, log start offset
  const aborted = cursor.list(cursor.int32(), () => ({
    producerId: cursor.bytes.readBigInt64BE(cursor.skip(8)),
    firstOffset: cursor.int64(),
  }))
  cursor.skip(4) // preferred read replica
  return { partition, highWatermark, aborted, batches: cursor.slice(cursor.int32()) ?? Buffer.alloc(0) }
}
