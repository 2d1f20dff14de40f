import type { BrokerClient, OffsetSpec, TopicOffsets } from '@/prisma-free-state/kafkajs/broker-client'
import { ErrorCode, throwIfFailed } from '@/prisma-free-state/kafkajs/error-codes'
import { FETCH_BYTES } from './partition-scan'
import type { Located } from './read-page'
import type { RecordQuery } from './types'

const MAX_PARTITIONS = 1000

interface TopicPartition {
  topic: string
  partition: number
}

const idOf = ({ topic, partition }: { topic: string; partition?: number }): string => `${topic}/${partition ?? ''}`
const clamp = (offset: number, low: number, high: number): number => Math.max(low, Math.min(high, offset))

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (groups.has(key)) groups.get(key)!.push(item)
    else groups.set(key, [item])
  }
  return [...groups]
}

/** Finds the leaders and the ends of a query's partitions. `client` gives the broker at an address, or any. */
export async function locate(client: (address?: string) => BrokerClient, query: RecordQuery): Promise<Located> {
  const ranges = new Map(query.ranges.map((range) => [idOf(range), range]))
  const { brokers, topicMetadata } = await client().metadata([...new Set(query.ranges.map(({ topic }) => topic))])
  const addresses = new Map(brokers.map(({ nodeId, host, port }) => [nodeId, `${host}:${port}`]))
  const [missing, denied] = [[] as string[], [] as string[]]

  // The order is fixed, so that every page of a large topic leaves out the same partitions.
  const wanted = topicMetadata
    .toSorted((a, b) => (a.topic < b.topic ? -1 : 1))
    .flatMap(({ topic, topicErrorCode: code, partitionMetadata }) => {
      if (code === ErrorCode.topicDenied) denied.push(topic)
      else if (code === ErrorCode.unknownTopic || code === ErrorCode.invalidTopic) missing.push(topic)
      else throwIfFailed(code)
      return partitionMetadata
        .toSorted((a, b) => a.partitionId - b.partitionId)
        .flatMap(({ partitionId: partition, leader }) => {
          const range = ranges.get(idOf({ topic, partition })) ?? ranges.get(idOf({ topic }))
          return range ? [{ ...range, partition, leader }] : []
        })
    })
  const chosen = wanted.slice(0, MAX_PARTITIONS)
  const leaders = new Map(chosen.map((each) => [idOf(each), addresses.get(each.leader)]))
  const noLeader = ({ topic, partition }: TopicPartition): never => {
    throw new Error(`partition ${partition} of ${topic} has no leader`)
  }
  const byLeader = <Item extends TopicPartition>(items: Item[]): [BrokerClient, Item[]][] =>
    groupBy(items, (item) => client(leaders.get(idOf(item)) ?? noLeader(item)))

  const spans = byLeader(chosen).map(async ([leader, led]) => {
    const topics = groupBy(led, ({ topic }) => topic)
    const partitions = new Map(topics.map(([topic, own]) => [topic, own.map(({ partition }) => partition)]))
    const at = (spec: OffsetSpec): Promise<TopicOffsets> => leader.offsetsAt(spec, partitions)
    // The end is taken before the time, so that a record which arrives in between is not passed over.
    const [starts, ends] = await Promise.all([at('start'), at('stable')])
    const times = query.since === undefined ? starts : await at(Math.max(query.since, 0))
    return led.map(({ topic, partition, from = 0, to = Infinity }) => {
      const offsetIn = (offsets: TopicOffsets): number | undefined => offsets.get(topic)?.get(partition)
      const start = offsetIn(starts) ?? noLeader({ topic, partition })
      const end = Math.max(start, offsetIn(ends) ?? noLeader({ topic, partition }))
      const first = clamp(Math.max(from, offsetIn(times) ?? end), start, end)
      return { topic, partition, start, end, from: first, to: clamp(to, first, end) }
    })
  })
  return {
    spans: (await Promise.all(spans)).flat(),
    missing,
    denied,
    partitionCounts: new Map(
      topicMetadata.flatMap((each) => (each.topicErrorCode ? [] : [[each.topic, each.partitionMetadata.length]])),
    ),
    partitionsLeftOut: wanted.length - chosen.length,
    fetch: (requests) => Promise.all(byLeader(requests).map(([leader, own]) => leader.fetch(own, FETCH_BYTES))),
  }
}
