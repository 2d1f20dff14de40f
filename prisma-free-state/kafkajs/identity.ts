import Encoder from 'kafkajs/src/protocol/encoder.js'
import { BufferReader } from './buffer-reader'
import { exchange, type RawBroker } from './cluster'
import { throwIfFailed } from './error-codes'

const METADATA = 3

export interface TopicIdentity {
  /** Differs once the topic has been deleted and made again. Null on brokers before Kafka 2.8. */
  id: string | null
  partitions: number
}

/** Metadata v10, the first version with topic ids. kafkajs stops at v6. */
export async function fetchIdentity(broker: RawBroker, topic: string): Promise<TopicIdentity> {
  if ((broker.versions[METADATA]?.maxVersion ?? 0) < 10) {
    const { topicMetadata } = await broker.metadata([topic])
    return { id: null, partitions: topicMetadata[0]?.partitionMetadata.length ?? 0 }
  }
  const encode = async (): Promise<Encoder> =>
    new Encoder()
      .writeUVarInt(0) // the header's tagged fields, which kafkajs does not write
      .writeUVarInt(2) // one topic
      .writeBuffer(Buffer.alloc(16)) // asked for by name, not by id
      .writeUVarIntString(topic)
      .writeUVarInt(0)
      .writeBoolean(false) // never create it
      .writeBoolean(false) // no authorized operations, of the cluster or of the topic
      .writeBoolean(false)
      .writeUVarInt(0)
  return exchange(broker, { apiKey: METADATA, apiVersion: 10, apiName: 'Metadata', encode }, decodeIdentity)
}

function decodeIdentity(raw: Buffer): TopicIdentity {
  const reader = new BufferReader(raw)
  reader.skipTags()
  reader.skip(4) // throttle time
  reader.list(reader.compactLength(), () => {
    reader.skip(4) // a broker's id, host, port and rack
    reader.slice(reader.compactLength())
    reader.skip(4)
    reader.slice(reader.compactLength())
    reader.skipTags()
  })
  reader.slice(reader.compactLength()) // cluster id
  reader.skip(4) // controller id
  reader.compactLength() // one topic
  throwIfFailed(reader.int16())
  reader.slice(reader.compactLength()) // name
  const id = raw.toString('hex', reader.skip(16), reader.at)
  reader.skip(1) // is internal
  return { id, partitions: reader.compactLength() }
}
