import Encoder from 'kafkajs/src/protocol/encoder.js'
import produceApi from 'kafkajs/src/protocol/requests/produce/index.js'
import type { RawBroker } from './cluster'

const ALL_REPLICAS = -1
const REPLICATION_MS = 8000

export interface TopicPartition {
  topic: string
  partition: number
}

/**
 * Produce v7, with one batch that is encoded already. Resolves to its first offset. `check` runs once the connection is
 * up and signed in, as the last thing before the request is written to it.
 */
export async function produceBatch(
  broker: RawBroker,
  { transactionalId, topic, partition }: TopicPartition & { transactionalId: string | null },
  batch: Buffer,
  check?: () => void,
): Promise<number> {
  const exchange = produceApi.protocol({ version: 7 })({ acks: ALL_REPLICAS, topicData: [] })
  exchange.request.encode = async () => {
    check?.()
    return new Encoder()
      .writeString(transactionalId)
      .writeInt16(ALL_REPLICAS)
      .writeInt32(REPLICATION_MS)
      .writeInt32(1) // one topic
      .writeString(topic)
      .writeInt32(1) // one partition
      .writeInt32(partition)
      .writeInt32(batch.length)
      .writeBuffer(batch)
  }
  const answer = (await broker.connectionPool.send(exchange)) as { topics: [{ partitions: [{ baseOffset: string }] }] }
  return Number(answer.topics[0].partitions[0].baseOffset)
}
