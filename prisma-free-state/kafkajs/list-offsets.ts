import Encoder from 'kafkajs/src/protocol/encoder.js'
import listOffsetsApi from 'kafkajs/src/protocol/requests/listOffsets/index.js'
import type { TopicOffsets } from '@/prisma-free-state/admin/offset-types'
import { BufferReader } from './buffer-reader'
import { exchange, sendLeniently, type RawBroker } from './cluster'

const LIST_OFFSETS = 2
const [READ_UNCOMMITTED, READ_COMMITTED] = [0, 1]
const [CONSUMER, NO_EPOCH] = [-1, -1]
const TIMESTAMPS = { start: -2, end: -1, stable: -1, maxTimestamp: -3 }

/** The log start offset, the high watermark, the last stable offset, the highest timestamp, or the first offset from a time. */
export type OffsetSpec = keyof typeof TIMESTAMPS | number

export interface OffsetsAnswer {
  responses: { topic: string; partitions: { partition: number; errorCode?: number; offset: string | number }[] }[]
}

/** Kafka answers -1 for a partition without an offset. */
export function offsetsOf({ responses }: OffsetsAnswer): TopicOffsets {
  const topics: TopicOffsets = new Map()
  for (const { topic, partitions } of responses) {
    const known = new Map<number, number>()
    for (const { partition, errorCode, offset } of partitions)
      if (!errorCode && Number(offset) >= 0) known.set(partition, Number(offset))
    topics.set(topic, known)
  }
  return topics
}

/** For `maxTimestamp` the answer holds times, not offsets. That needs version 7, and is empty before Kafka 3.0. */
export async function listOffsets(
  broker: RawBroker,
  spec: OffsetSpec,
  partitions: Map<string, number[]>,
): Promise<TopicOffsets> {
  const timestamp = typeof spec === 'number' ? spec : TIMESTAMPS[spec]
  const isolationLevel = spec === 'stable' ? READ_COMMITTED : READ_UNCOMMITTED
  if ((broker.versions[LIST_OFFSETS]?.maxVersion ?? 0) < 7) {
    if (spec === 'maxTimestamp') return new Map()
    const topics = [...partitions].map(([topic, ids]) => ({
      topic,
      partitions: ids.map((partition) => ({ partition, timestamp })),
    }))
    const older = listOffsetsApi.protocol({ version: 2 })({ isolationLevel, topics })
    return offsetsOf(await sendLeniently(broker, older))
  }
  async function encode(): Promise<Encoder> {
    const encoder = new Encoder().writeInt8(0).writeInt32(CONSUMER).writeInt8(isolationLevel)
    const wanted = Buffer.alloc(8)
    wanted.writeBigInt64BE(BigInt(Math.trunc(timestamp)))
    encoder.writeUVarInt(partitions.size + 1)
    for (const [topic, ids] of partitions) {
      encoder.writeUVarIntString(topic).writeUVarInt(ids.length + 1)
      for (const id of ids) encoder.writeInt32(id).writeInt32(NO_EPOCH).writeBuffer(wanted).writeInt8(0)
      encoder.writeInt8(0)
    }
    return encoder.writeInt8(0)
  }
  return exchange(broker, { apiKey: LIST_OFFSETS, apiVersion: 7, apiName: 'ListOffsets', encode }, (raw) => {
    const reader = new BufferReader(raw)
    reader.skipTags()
    reader.skip(4) // throttle time
    const responses = reader.structs(() => ({
      topic: reader.compactText(),
      partitions: reader.structs(() => {
        const [partition, errorCode, time, offset] = [reader.int32(), reader.int16(), reader.int64(), reader.int64()]
        reader.skip(4) // leader epoch
        return { partition, errorCode, offset: spec === 'maxTimestamp' ? time : offset }
      }),
    }))
    return offsetsOf({ responses })
  })
}
