import Encoder from 'kafkajs/src/protocol/encoder.js'
import crc32C from 'kafkajs/src/protocol/recordBatch/crc32C/index.js'
import produceApi from 'kafkajs/src/protocol/requests/produce/index.js'
import type { RawBroker } from './cluster'

const ALL_REPLICAS = -1
const REPLICATION_MS = 8000

export const checksum = crc32C

/** One holding of a transactional id. */
export interface Author {
  transactionalId: string
  producerId: string
  producerEpoch: number
}

/** Produce v7, with one batch that is encoded already. */
export async function produceBatch(
  broker: RawBroker,
  { transactionalId }: Author,
  topic: string,
  partition: number,
  batch: Buffer,
): Promise<void> {
  const exchange = produceApi.protocol({ version: 7 })({ acks: ALL_REPLICAS, topicData: [] })
  exchange.request.encode = async () =>
    new Encoder()
      .writeString(transactionalId)
      .writeInt16(ALL_REPLICAS)
      .writeInt32(REPLICATION_MS)
      .writeInt32(1) // one topic
      .writeString(topic)
      .writeInt32(1) // one partition
      .writeInt32(partition)
      .writeInt32(batch.length)
      .writeBuffer(batch)
  await broker.connectionPool.send(exchange)
}
