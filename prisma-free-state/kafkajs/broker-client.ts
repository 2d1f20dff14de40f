import pLimit from 'p-limit'
import type { TopicOffsets } from '@/prisma-free-state/admin/offset-types'
import { createCluster, type RawBroker } from './cluster'
import { fetchAtOnce, type FetchAnswer, type FetchRequest } from './fetch'
import { fetchGroup, fetchGroups, takesManyGroups, type GroupAnswer } from './group-offsets'
import { listOffsets, type OffsetSpec } from './list-offsets'
import { fetchMetadata, type Metadata } from './metadata'
import type { Session } from './session'

export type { Metadata, OffsetSpec, TopicOffsets }

const REQUEST_MS = 8000
const GROUPS_AT_ONCE = 16

interface GroupBroker extends RawBroker {
  listGroups(): Promise<{ groups: { groupId: string }[] }>
}

/** Asks one broker about many topics at once. An error of one topic or partition does not fail the others. */
export class BrokerClient {
  private broker: Promise<GroupBroker> | undefined

  constructor(readonly session: Session) {}

  /** Null asks for every topic, and an empty list for the brokers alone. */
  metadata(topics: string[] | null): Promise<Metadata> {
    return this.run((broker) => fetchMetadata(broker, topics))
  }

  /** The groups that this broker coordinates, and that the client may describe. */
  async groups(): Promise<string[]> {
    const { groups } = await this.run((broker) => broker.listGroups())
    return groups.map(({ groupId }) => groupId)
  }

  /** One request for all of the groups or, before Kafka 3.0, one for each. */
  async commits(groups: string[]): Promise<GroupAnswer[]> {
    if (await this.run(async (broker) => takesManyGroups(broker)))
      return this.run((broker) => fetchGroups(broker, groups))
    const limit = pLimit(GROUPS_AT_ONCE)
    return Promise.all(groups.map((group) => limit(() => this.run((broker) => fetchGroup(broker, group)))))
  }

  offsetsAt(spec: OffsetSpec, partitions: Map<string, number[]>): Promise<TopicOffsets> {
    return this.run((broker) => listOffsets(broker, spec, partitions))
  }

  fetch(requests: FetchRequest[], maxBytes: number): Promise<FetchAnswer[]> {
    return this.run((broker) => fetchAtOnce(broker, requests, maxBytes))
  }

  private run<Answer>(ask: (broker: GroupBroker) => Promise<Answer>): Promise<Answer> {
    return this.session.run(async () => ask(await (this.broker ??= this.connect())), REQUEST_MS)
  }

  private async connect(): Promise<GroupBroker> {
    const cluster = createCluster(this.session.kafka)
    await cluster.connect()
    return (cluster as unknown as { brokerPool: { seedBroker: GroupBroker } }).brokerPool.seedBroker
  }
}
