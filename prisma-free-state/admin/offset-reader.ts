import pLimit from 'p-limit'
import type { OffsetReader, GroupPositions, GroupQuery, PartitionRange } from './offset-types'
import { isKafkaError, reasonOf, unavailable } from '@/prisma-free-state/errors'
import { BrokerLink, type Edge, type Metadata, type TopicOffsets } from '@/prisma-free-state/kafkajs/broker-client'
import { Session } from '@/prisma-free-state/kafkajs/session'
import type { StoreOptions } from '@/prisma-free-state/options'

const GROUPS_AT_ONCE = 16
const UNKNOWN_TOPIC = 3
const INVALID_TOPIC = 17
const TOPIC_DENIED = 29
const SEED = 'seed'

type Commits = TopicOffsets | string

export class BrokerGauge implements OffsetReader {
  private readonly links = new Map<string, BrokerLink>()
  private stopped = false

  constructor(private readonly options: StoreOptions) {}

  topics(): Promise<string[]> {
    return this.attempt(async () => (await this.link(SEED).metadata(null)).topicMetadata.map(({ topic }) => topic))
  }

  read(queries: GroupQuery[]): Promise<GroupPositions[]> {
    return this.attempt(async () => {
      // Commits come first, so that none is ahead of its partition's end.
      const commits = await this.commits(queries)
      const wanted = queries.map(({ topics }, index) => {
        const own = commits[index]!
        return typeof own === 'string' ? [] : (topics ?? [...own.keys()])
      })
      const metadata = await this.link(SEED).metadata([...new Set(wanted.flat())])
      const ends = await this.edges('end', metadata)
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
        const failed = topics.find(({ topicErrorCode }) => ![0, UNKNOWN_TOPIC, INVALID_TOPIC].includes(topicErrorCode))
        if (!failed) return { partitions }
        const verb = failed.topicErrorCode === TOPIC_DENIED ? 'denies access to' : 'did not describe'
        return { partitions, problem: `Kafka ${verb} the topic ${failed.topic}` }
      })
    })
  }

  ranges(topics: string[]): Promise<PartitionRange[]> {
    return this.attempt(async () => {
      const metadata = await this.link(SEED).metadata(topics)
      const [starts, ends] = [await this.edges('start', metadata), await this.edges('end', metadata)]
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
    this.hangUp()
  }

  /** A broker lists the groups that it coordinates, which spares a search for each, and a request for absent ones. */
  private async commits(queries: GroupQuery[]): Promise<Commits[]> {
    const { brokers } = await this.link(SEED).metadata([])
    const coordinators = new Map<string, BrokerLink>()
    await Promise.all(
      brokers.map(async ({ host, port }) => {
        const link = this.link(`${host}:${port}`)
        for (const group of await link.groups()) coordinators.set(group, link)
      }),
    )
    const commitsOf = async (group: string, link: BrokerLink): Promise<Commits> => {
      try {
        return await link.commits(group)
      } catch (error) {
        if (link.session.failure) throw error
        if (isKafkaError(error, 'GROUP_AUTHORIZATION_FAILED')) return `Kafka denies access to the group ${group}`
        return `Kafka did not give the offsets of the group ${group}: ${reasonOf(error)}`
      }
    }
    const limit = pLimit(GROUPS_AT_ONCE)
    return Promise.all(
      queries.map(({ group }) => {
        const link = coordinators.get(group)
        return link ? limit(commitsOf, group, link) : new Map()
      }),
    )
  }

  /** One request to each leader. */
  private async edges(edge: Edge, { brokers, topicMetadata }: Metadata): Promise<TopicOffsets> {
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
      leaders.map(({ nodeId, host, port }) => this.link(`${host}:${port}`).edges(edge, led.get(nodeId)!)),
    )
    const edges: TopicOffsets = new Map()
    for (const [topic, offsets] of answers.flatMap((answer) => [...answer])) {
      edges.set(topic, new Map([...(edges.get(topic) ?? []), ...offsets]))
    }
    return edges
  }

  private link(address: string): BrokerLink {
    if (this.stopped) throw new Error('the gauge is stopped')
    if (!this.links.has(address)) {
      const brokers = address === SEED ? this.options.brokers : [address]
      this.links.set(address, new BrokerLink(new Session({ ...this.options, brokers })))
    }
    return this.links.get(address)!
  }

  private async attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work()
    } catch (error) {
      this.hangUp()
      throw unavailable(`Kafka did not give its offsets (${this.options.brokers.join(', ')})`, error)
    }
  }

  private hangUp(): void {
    for (const { session } of this.links.values()) session.close()
    this.links.clear()
  }
}
