import { unavailable } from '@/prisma-free-state/errors'
import { BrokerClient, type Metadata, type OffsetSpec } from '@/prisma-free-state/kafkajs/broker-client'
import { ErrorCode } from '@/prisma-free-state/kafkajs/error-codes'
import { Session } from '@/prisma-free-state/kafkajs/session'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { GroupCommits, OffsetReader, PartitionRange, TopicOffsets, TopicState } from './offset-types'

const SEED = 'seed'
/** A broker closes the connection over a longer string, which would cost every other group its answer. */
const MAX_GROUP_BYTES = 32_767
const ABSENT_GROUP = [ErrorCode.notCoordinator, ErrorCode.unknownGroup]
const TOPIC_STATES = new Map<number, TopicState['state']>([
  [ErrorCode.none, 'present'],
  [ErrorCode.unknownTopic, 'missing'],
  [ErrorCode.invalidTopic, 'missing'],
  [ErrorCode.topicDenied, 'denied'],
])

export class BrokerOffsetReader implements OffsetReader {
  private readonly clients = new Map<string, BrokerClient>()
  private stopped = false

  constructor(private readonly options: StoreOptions) {}

  topics(): Promise<string[]> {
    return this.attempt(async () => (await this.client(SEED).metadata(null)).topicMetadata.map(({ topic }) => topic))
  }

  /**
   * A broker lists the groups that it coordinates, which spares a search for each. A group that none lists is absent or
   * hidden, and any broker tells which, since it checks the ACL first.
   */
  commits(groups: string[]): Promise<Map<string, GroupCommits>> {
    return this.attempt(async () => {
      const { brokers } = await this.client(SEED).metadata([])
      const clients = brokers.map(({ host, port }) => this.client(`${host}:${port}`))
      const lists = await Promise.all(clients.map((client) => client.groups()))
      const coordinators = new Map(lists.flatMap((list, index) => list.map((group) => [group, index] as const)))
      const commits = new Map(groups.map((group): [string, GroupCommits] => [group, 'unknown']))
      const asked = clients.map((): string[] => [])
      for (const group of commits.keys())
        if (Buffer.byteLength(group) <= MAX_GROUP_BYTES) asked[coordinators.get(group) ?? 0]?.push(group)

      const answers = await Promise.all(asked.map((own, index) => (own.length > 0 ? clients[index]!.commits(own) : [])))
      for (const { group, errorCode, offsets } of answers.flat()) {
        const isAbsent = !coordinators.has(group) && ABSENT_GROUP.includes(errorCode)
        if (errorCode === ErrorCode.none || isAbsent) commits.set(group, offsets)
        else if (errorCode === ErrorCode.groupDenied) commits.set(group, 'denied')
      }
      return commits
    })
  }

  describe(topics: string[]): Promise<Map<string, TopicState>> {
    return this.attempt(async () => {
      const metadata = await this.client(SEED).metadata(topics)
      const [starts, ends] = [await this.offsetsAt('start', metadata), await this.offsetsAt('end', metadata)]
      const states = new Map<string, TopicState>()
      for (const { topic, id = null, topicErrorCode, partitionMetadata } of metadata.topicMetadata) {
        const state = TOPIC_STATES.get(topicErrorCode) ?? 'unknown'
        const partitions = partitionMetadata.map(({ partitionId: partition }) => ({
          partition,
          start: starts.get(topic)?.get(partition) ?? null,
          end: ends.get(topic)?.get(partition) ?? null,
        }))
        states.set(topic, { topic, state, id: state === 'present' ? id : null, partitions })
      }
      return states
    })
  }

  maxTimestamps(topics: string[]): Promise<Map<string, number>> {
    return this.attempt(async () => {
      const times = await this.offsetsAt('maxTimestamp', await this.client(SEED).metadata(topics))
      const known = [...times].filter(([, partitions]) => partitions.size > 0)
      return new Map(known.map(([topic, partitions]) => [topic, Math.max(...partitions.values())]))
    })
  }

  async ranges(topics: string[]): Promise<PartitionRange[]> {
    const states = await this.describe(topics)
    return [...states.values()].flatMap(({ topic, partitions }) => partitions.map((range) => ({ topic, ...range })))
  }

  async stop(): Promise<void> {
    this.stopped = true
    this.disconnect()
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
      merged.set(topic, merged.has(topic) ? new Map([...merged.get(topic)!, ...offsets]) : offsets)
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
