import Encoder from 'kafkajs/src/protocol/encoder.js'
import { Cursor } from './buffer-reader'
import { exchange, type RawBroker } from './cluster'
import { throwIfFailed } from './fetch'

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
  const cursor = new Cursor(raw)
  cursor.skipTags()
  cursor.skip(4) // throttle time
  cursor.list(cursor.compactLength(), () => {
    cursor.skip(4) // a broker's id, host, port and rack
    cursor.slice(cursor.compactLength())
    cursor.skip(4)
    cursor.slice(cursor.compactLength())
    cursor.skipTags()
  })
  cursor.slice(cursor.compactLength()) // cluster id
  cursor.skip(4) // controller id
  cursor.compactLength() // one topic
  throwIfFailed(cursor.int16())
  cursor.slice(cursor.compactLength()) // name
  const id = raw.toString('hex', cursor.skip(16), cursor.at)
  cursor.skip(1) // is internal
  return { id, partitions: cursor.compactLength() }
}
