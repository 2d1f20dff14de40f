import Encoder from 'kafkajs/src/protocol/encoder.js'
import listOffsetsApi from 'kafkajs/src/protocol/requests/listOffsets/index.js'
import metadataApi from 'kafkajs/src/protocol/requests/metadata/index.js'
import { createCluster, sendLeniently, type RawBroker } from './cluster'
import { fetchAtOnce, type FetchAnswer, type FetchRequest } from './fetch'
import type { Session } from './session'

const REQUEST_MS = 8000
const READ_UNCOMMITTED = 0
const READ_COMMITTED = 1
const TIMESTAMPS = { start: -2, end: -1, stable: -1 }

/** The log start offset, the high watermark, the last stable offset, or the first offset at or after a time. */
export type OffsetSpec = keyof typeof TIMESTAMPS | number

export interface Metadata {
  brokers: { nodeId: number; host: string; port: number }[]
  topicMetadata: {
    topic: string
    topicErrorCode: number
    isInternal: boolean
    partitionMetadata: { partitionId: number; leader: number; replicas: number[]; isr: number[] }[]
  }[]
}

/** By topic, then by partition. */
export type TopicOffsets = Map<string, Map<number, number>>

interface OffsetsAnswer {
  responses: { topic: string; partitions: { partition: number; errorCode?: number; offset: string }[] }[]
}

interface GroupBroker extends RawBroker {
  listGroups(): Promise<{ groups: { groupId: string }[] }>
}

/** Kafka answers -1 for a partition without an offset. */
function offsetsOf({ responses }: OffsetsAnswer): TopicOffsets {
  return new Map(
    responses.map(({ topic, partitions }) => {
      const known = partitions.filter(({ errorCode, offset }) => !errorCode && Number(offset) >= 0)
      return [topic, new Map(known.map(({ partition, offset }) => [partition, Number(offset)]))]
    }),
  )
}

/** Asks one broker about many topics at once. An error of one topic or partition does not fail the others. */
export class BrokerClient {
  private broker: Promise<GroupBroker> | undefined

  constructor(readonly session: Session) {}

  /** Null asks for every topic, and an empty list for the brokers alone. */
  metadata(topics: string[] | null): Promise<Metadata> {
    const exchange = metadataApi.protocol({ version: 5 })({ topics: topics ?? [], allowAutoTopicCreation: false })
    // kafkajs encodes an empty list as null.
    if (topics?.length === 0) exchange.request.encode = async () => new Encoder().writeInt32(0).writeBoolean(false)
    return this.send(exchange)
  }

  /** The groups that this broker coordinates, and that the client may describe. */
  async groups(): Promise<string[]> {
    const { groups } = await this.run((broker) => broker.listGroups())
    return groups.map(({ groupId }) => groupId)
  }

  async commits(groupId: string): Promise<TopicOffsets> {
    return offsetsOf(await this.run((broker) => broker.offsetFetch({ groupId, topics: [] })))
  }

  async offsetsAt(spec: OffsetSpec, partitions: Map<string, number[]>): Promise<TopicOffsets> {
    const timestamp = typeof spec === 'number' ? spec : TIMESTAMPS[spec]
    const isolationLevel = spec === 'stable' ? READ_COMMITTED : READ_UNCOMMITTED
    const topics = [...partitions].map(([topic, ids]) => ({
      topic,
      partitions: ids.map((partition) => ({ partition, timestamp })),
    }))
    return offsetsOf(await this.send(listOffsetsApi.protocol({ version: 2 })({ isolationLevel, topics })))
  }

  fetch(requests: FetchRequest[], maxBytes: number): Promise<FetchAnswer[]> {
    return this.run((broker) => fetchAtOnce(broker, requests, maxBytes))
  }

  private send<Answer>(exchange: { request: object; response: object }): Promise<Answer> {
    return this.run((broker) => sendLeniently(broker, exchange))
  }

  private run<Answer>(ask: (broker: GroupBroker) => Promise<Answer>): Promise<Answer> {
    return this.session.run(async () => ask(await (this.broker ??= this.connect())), REQUEST_MS)
  }

  private async connect(): Promise<GroupBroker> {
    const cluster = createCluster(this.session.kafka)
    await cluster.connect()
    return (cluster as unknown as { brokerPool: { seedBroker: GroupBroker } }).brokerPool.seedBroker
  }
}
