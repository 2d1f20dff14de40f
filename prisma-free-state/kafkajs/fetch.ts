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

export interface FetchRequest {
  topic: string
  partition: number
  fetchOffset: number
  maxBytes: number
}

export interface FetchAnswer extends Fetched {
  topic: string
  errorCode: number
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
  return exchange(broker, request, (raw) => {
    const answers = decodeFetch(raw)
    for (const { errorCode } of answers) throwIfFailed(errorCode)
    return answers
  })
}

/** Fetches from any topics without waiting for records. An error of one partition does not fail the others. */
export function fetchAtOnce(broker: RawBroker, requests: FetchRequest[], maxBytes: number): Promise<FetchAnswer[]> {
  const topics = [...new Set(requests.map(({ topic }) => topic))].map((topic) => ({
    topic,
    partitions: requests.filter((request) => request.topic === topic),
  }))
  const options = { replicaId: -1, isolationLevel: READ_COMMITTED, maxWaitTime: 0, minBytes: 1, maxBytes, topics }
  return exchange(broker, fetchRequest(options), decodeFetch)
}

function decodeFetch(raw: Buffer): FetchAnswer[] {
  const reader = new BufferReader(raw)
  reader.skip(4) // throttle time
  throwIfFailed(reader.int16())
  reader.skip(4) // fetch session
  const topics = reader.list(reader.int32(), () => {
    const topic = reader.text(reader.int16())!
    return reader.list(reader.int32(), () => decodePartition(reader, topic))
  })
  return topics.flat()
}

function decodePartition(reader: BufferReader, topic: string): FetchAnswer {
  const partition = reader.int32()
  const errorCode = reader.int16()
  const highWatermark = reader.int64()
  reader.skip(16) // last stable offset, log start offset
  const aborted = reader.list(reader.int32(), () => ({
    producerId: reader.bytes.readBigInt64BE(reader.skip(8)),
    firstOffset: reader.int64(),
  }))
  reader.skip(4) // preferred read replica
  return {
    topic,
    partition,
    errorCode,
    highWatermark,
    aborted,
    batches: reader.slice(reader.int32()) ?? Buffer.alloc(0),
  }
}
