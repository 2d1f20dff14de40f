import Encoder from 'kafkajs/src/protocol/encoder.js'
import offsetFetchApi from 'kafkajs/src/protocol/requests/offsetFetch/index.js'
import type { TopicOffsets } from '@/prisma-free-state/admin/offset-types'
import { BufferReader } from './buffer-reader'
import { exchange, sendLeniently, type RawBroker } from './cluster'
import { offsetsOf, type OffsetsAnswer } from './list-offsets'

const OFFSET_FETCH = 9

export interface GroupAnswer {
  group: string
  errorCode: number
  offsets: TopicOffsets
}

/** Version 8 of OffsetFetch, from Kafka 3.0, is the first that takes many groups. */
export const takesManyGroups = (broker: RawBroker): boolean => (broker.versions[OFFSET_FETCH]?.maxVersion ?? 0) >= 8

export async function fetchGroup(broker: RawBroker, group: string): Promise<GroupAnswer> {
  const request = offsetFetchApi.protocol({ version: 3 })({ groupId: group, topics: [] })
  const answer = await sendLeniently<OffsetsAnswer & { errorCode: number }>(broker, request)
  return { group, errorCode: answer.errorCode, offsets: offsetsOf(answer) }
}

export function fetchGroups(broker: RawBroker, groups: string[]): Promise<GroupAnswer[]> {
  async function encode(): Promise<Encoder> {
    const encoder = new Encoder().writeInt8(0).writeUVarInt(groups.length + 1)
    // A null list of topics asks for all of them.
    for (const group of groups) encoder.writeUVarIntString(group).writeInt8(0).writeInt8(0)
    return encoder.writeBoolean(false).writeInt8(0)
  }
  return exchange(broker, { apiKey: OFFSET_FETCH, apiVersion: 8, apiName: 'OffsetFetch', encode }, decodeGroups)
}

function decodeGroups(raw: Buffer): GroupAnswer[] {
  const reader = new BufferReader(raw)
  reader.skipTags()
  reader.skip(4) // throttle time
  return reader.structs(() => {
    const group = reader.compactText()
    const responses = reader.structs(() => ({
      topic: reader.compactText(),
      partitions: reader.structs(() => {
        const [partition, offset] = [reader.int32(), reader.int64()]
        reader.skip(4) // leader epoch
        reader.compactText() // metadata
        return { partition, offset, errorCode: reader.int16() }
      }),
    }))
    return { group, errorCode: reader.int16(), offsets: offsetsOf({ responses }) }
  })
}
