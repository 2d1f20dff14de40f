import Encoder from 'kafkajs/src/protocol/encoder.js'
import { BufferReader } from './buffer-reader'
import { exchange, type RawBroker } from './cluster'
import { throwIfFailed } from './error-codes'

const OFFSET_FETCH = 9

/** An input partition, as one group reads it. */
export interface GroupPartition {
  groupId: string
  topic: string
  partition: number
}

/**
 * A group's offset, or -1. Version 7 of OffsetFetch fails with `UNSTABLE_OFFSET_COMMIT` while a transaction's offset is
 * pending, where earlier ones give the offset before it. kafkajs stops at 4, and Kafka has 7 since 2.5.
 */
export async function fetchStableOffset(
  broker: RawBroker,
  { groupId, topic, partition }: GroupPartition,
): Promise<number> {
  if ((broker.versions[OFFSET_FETCH]?.maxVersion ?? 0) < 7) {
    const { responses } = await broker.offsetFetch({
      groupId,
      topics: [{ topic, partitions: [{ partition }] }],
    } as never)
    return Number(responses[0]!.partitions[0]!.offset)
  }
  const encode = async (): Promise<Encoder> =>
    new Encoder()
      .writeUVarInt(0) // the header's tagged fields
      .writeUVarIntString(groupId)
      .writeUVarInt(2) // one topic
      .writeUVarIntString(topic)
      .writeUVarInt(2) // one partition
      .writeInt32(partition)
      .writeUVarInt(0)
      .writeBoolean(true) // require stable
      .writeUVarInt(0)
  return exchange(broker, { apiKey: OFFSET_FETCH, apiVersion: 7, apiName: 'OffsetFetch', encode }, decodeOffset)
}

function decodeOffset(raw: Buffer): number {
  const reader = new BufferReader(raw)
  reader.skipTags()
  reader.skip(4) // throttle time
  const [offset] = reader
    .list(reader.compactLength(), () => {
      reader.slice(reader.compactLength()) // name
      const offsets = reader.list(reader.compactLength(), () => {
        reader.skip(4) // partition
        const committed = reader.int64()
        reader.skip(4) // leader epoch
        reader.slice(reader.compactLength()) // metadata
        throwIfFailed(reader.int16())
        reader.skipTags()
        return committed
      })
      reader.skipTags()
      return offsets
    })
    .flat()
  throwIfFailed(reader.int16())
  if (offset === undefined) throw new Error('Kafka left the partition out of its answer')
  return offset
}
