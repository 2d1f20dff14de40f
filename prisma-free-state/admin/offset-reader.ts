import pLimit from 'p-limit'
import { unavailable } from '@/prisma-free-state/errors'
import {
  BrokerClient,
  type Metadata,
  type OffsetSpec,
  type TopicOffsets,
} from '@/prisma-free-state/kafkajs/broker-client'
import { ErrorCode } from '@/prisma-free-state/kafkajs/error-codes'
import { isKafkaError, reasonOf } from '@/prisma-free-state/kafkajs/errors'
import { Session } from '@/prisma-free-state/kafkajs/session'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { GroupPositions, GroupQuery, OffsetReader, PartitionRange } from './offset-types'

const GROUPS_AT_ONCE = 16
const EXPECTED_CODES = [ErrorCode.none, ErrorCode.unknownTopic, ErrorCode.invalidTopic]
const SEED = 'seed'

type Commits = TopicOffsets | string

export class BrokerOffsetReader implements OffsetReader {
  private readonly clients = new Map<string, BrokerClient>()
  private stopped = false

  constructor(private readonly options: StoreOptions) {}

  topics(): Promise<string[]> {
    return this.attempt(async () => (await this.client(SEED).metadata(null)).topicMetadata.map(({ topic }) => topic))
  }

  read(queries: GroupQuery[]): Promise<GroupPositions[]> {
    return this.attempt(async () => {
      // Commits come first, so that none is ahead of its partition's end.
      const commits = await this.commits(queries)
      const wanted = queries.map(({ topics }, index) => {
        const own = commits[index]!
        return typeof own === 'string' ? [] : (topics ?? [...own.keys()])
      })
      const metadata = await this.client(SEED).metadata([...new Set(wanted.flat())])
      const ends = await this.offsetsAt('end', metadata)
      const described = new Map(metadata.topicMetadata.map((topic) => [topic.topic, topic]))

      return commits.map((own, index): GroupPositions => {
        if (typeof own === 'string') return { partitions: [], problem: own }
        const topics = wanted[index]!.flatMap((name) => described.get(name) ?? [])
        const partitions = topics.flatMap(({ topic, partitionMetadata }) =>
          partitionMetadata.map(({ partitionId: partition }) => ({
            topic,
            partition,
            committed: own.get(topic)?.get(partition) ?? null,
            end: ends.get(topic)?.get(partition) ?? null,
          })),
        )
        const failed = topics.find(({ topicErrorCode }) => !EXPECTED_CODES.includes(topicErrorCode))
        if (!failed) return { partitions }
        const verb = failed.topicErrorCode === ErrorCode.topicDenied ? 'denies access to' : 'did not describe'
        return { partitions, problem: `Kafka ${verb} the topic ${failed.topic}` }
      })
    })
  }

  ranges(topics: string[]): Promise<PartitionRange[]> {
    return this.attempt(async () => {
      const metadata = await this.client(SEED).metadata(topics)
      const [starts, ends] = [await this.offsetsAt('start', metadata), await this.offsetsAt('end', metadata)]
      return metadata.topicMetadata.flatMap(({ topic, partitionMetadata }) =>
        partitionMetadata.map(({ partitionId: partition }) => ({
          topic,
          partition,
          start: starts.get(topic)?.get(partition) ?? null,
          end: ends.get(topic)?.get(partition) ?? null,
        })),
      )
    })
  }

  async stop(): Promise<void> {
    this.stopped = true
    this.disconnect()
  }

  /** A broker lists the groups that it coordinates, which spares a search for each, and a request for absent ones. */
  private async commits(queries: GroupQuery[]): Promise<Commits[]> {
    const { brokers } = await this.client(SEED).metadata([])
    const coordinators = new Map<string, BrokerClient>()
    await Promise.all(
      brokers.map(async ({ host, port }) => {
        const client = this.client(`${host}:${port}`)
        for (const group of await client.groups()) coordinators.set(group, client)
      }),
    )
    const commitsOf = async (group: string, client: BrokerClient): Promise<Commits> => {
      try {
        return await client.commits(group)
      } catch (error) {
        if (client.session.failure) throw error
        if (isKafkaError(error, 'GROUP_AUTHORIZATION_FAILED')) return `Kafka denies access to the group ${group}`
        return `Kafka did not give the offsets of the group ${group}: ${reasonOf(error)}`
      }
    }
    const limit = pLimit(GROUPS_AT_ONCE)
    return Promise.all(
      queries.map(({ group }) => {
        const client = coordinators.get(group)
        return client ? limit(commitsOf, group, client) : new Map()
      }),
    )
  }

  /** One request to each leader. */
  private async offsetsAt(spec: OffsetSpec, { brokers, topicMetadata }: Metadata): Promise<TopicOffsets> {
    const led = new Map(brokers.map(({ nodeId }) => [nodeId, new Map<string, number[]>()]))
    for (const { topic, partitionMetadata } of topicMetadata) {
      for (const { partitionId, leader } of partitionMetadata) {
        const topics = led.get(leader)
        if (topics?.has(topic)) topics.get(topic)!.push(partitionId)
        else topics?.set(topic, [partitionId])
      }
    }
    const leaders = brokers.filter(({ nodeId }) => led.get(nodeId)!.size > 0)
    const answers = await Promise.all(
      leaders.map(({ nodeId, host, port }) => this.client(`${host}:${port}`).offsetsAt(spec, led.get(nodeId)!)),
    )
    const merged: TopicOffsets = new Map()
    for (const [topic, offsets] of answers.flatMap((answer) => [...answer])) {
      merged.set(topic, new Map([...(merged.get(topic) ?? []), ...offsets]))
    }
    return merged
  }

  private client(address: string): BrokerClient {
    if (this.stopped) throw new Error('the offset reader is stopped')
    if (!this.clients.has(address)) {
      const brokers = address === SEED ? this.options.brokers : [address]
      this.clients.set(address, new BrokerClient(new Session({ ...this.options, brokers })))
    }
    return this.clients.get(address)!
  }

  private async attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work()
    } catch (error) {
      this.disconnect()
      throw unavailable(`Kafka did not give its offsets (${this.options.brokers.join(', ')})`, error)
    }
  }

  private disconnect(): void {
    for (const { session } of this.clients.values()) session.close()
    this.clients.clear()
  }
}
