import Encoder from 'kafkajs/src/protocol/encoder.js'
import metadataApi from 'kafkajs/src/protocol/requests/metadata/index.js'
import { BufferReader } from './buffer-reader'
import { exchange, sendLeniently, type RawBroker } from './cluster'

const METADATA = 3
const NO_ID = Buffer.alloc(16)

export interface Metadata {
  brokers: { nodeId: number; host: string; port: number }[]
  topicMetadata: {
    topic: string
    /** Differs once the topic has been deleted and made again. Brokers before Kafka 2.8 give none. */
    id?: string
    topicErrorCode: number
    isInternal: boolean
    partitionMetadata: { partitionId: number; leader: number; replicas: number[]; isr: number[] }[]
  }[]
}

/** Version 10 is the first with topic ids. kafkajs stops at 6. */
export function fetchMetadata(broker: RawBroker, topics: string[] | null): Promise<Metadata> {
  if ((broker.versions[METADATA]?.maxVersion ?? 0) < 10) {
    const older = metadataApi.protocol({ version: 5 })({ topics: topics ?? [], allowAutoTopicCreation: false })
    // kafkajs encodes an empty list as null.
    if (topics?.length === 0) older.request.encode = async () => new Encoder().writeInt32(0).writeBoolean(false)
    return sendLeniently(broker, older)
  }
  async function encode(): Promise<Encoder> {
    const encoder = new Encoder().writeInt8(0).writeUVarInt(topics ? topics.length + 1 : 0)
    for (const topic of topics ?? []) encoder.writeBuffer(NO_ID).writeUVarIntString(topic).writeInt8(0)
    // It creates no topic, and asks for no authorized operations.
    return encoder.writeBoolean(false).writeBoolean(false).writeBoolean(false).writeInt8(0)
  }
  return exchange(broker, { apiKey: METADATA, apiVersion: 10, apiName: 'Metadata', encode }, decodeMetadata)
}

function decodeMetadata(raw: Buffer): Metadata {
  const reader = new BufferReader(raw)
  const nodes = (): number[] => reader.list(reader.compactLength(), () => reader.int32())
  reader.skipTags()
  reader.skip(4) // throttle time
  const brokers = reader.structs(() => {
    const broker = { nodeId: reader.int32(), host: reader.compactText(), port: reader.int32() }
    reader.compactText() // rack
    return broker
  })
  reader.compactText() // cluster id
  reader.skip(4) // controller id
  const topicMetadata = reader.structs(() => {
    const [topicErrorCode, topic] = [reader.int16(), reader.compactText()]
    const id = raw.toString('hex', reader.skip(16), reader.at)
    const isInternal = raw[reader.skip(1)] === 1
    const partitionMetadata = reader.structs(() => {
      reader.skip(2) // error code
      const [partitionId, leader] = [reader.int32(), reader.int32()]
      reader.skip(4) // leader epoch
      const [replicas, isr] = [nodes(), nodes()]
      nodes() // offline replicas
      return { partitionId, leader, replicas, isr }
    })
    reader.skip(4) // authorized operations
    return { topic, id, topicErrorCode, isInternal, partitionMetadata }
  })
  return { brokers, topicMetadata }
}
