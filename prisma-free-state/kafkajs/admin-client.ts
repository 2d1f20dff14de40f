import kafkajs, { type Admin } from 'kafkajs'
import type { TopicDescription } from '@/prisma-free-state/admin/types'
import { isKafkaError } from './errors'
import type { Session } from './session'

export interface TopicDefinition {
  name: string
  partitions: number
  replicationFactor: number
  configs: Record<string, string>
}

/** The calls that kafkajs's public admin client makes well, in the store's own types. */
export class AdminClient {
  private constructor(private readonly admin: Admin) {}

  static async connect(session: Session): Promise<AdminClient> {
    const admin = session.kafka.admin()
    await admin.connect()
    return new AdminClient(admin)
  }

  listTopics(): Promise<string[]> {
    return this.admin.listTopics()
  }

  async describeCluster(): Promise<{ id: string; brokers: number }> {
    const { clusterId, brokers } = await this.admin.describeCluster()
    return { id: clusterId, brokers: brokers.length }
  }

  /** Resolves to false if they all existed. */
  createTopics(definitions: TopicDefinition[], validateOnly = false): Promise<boolean> {
    const topics = definitions.map(({ name: topic, partitions: numPartitions, replicationFactor, configs }) => {
      const configEntries = Object.entries(configs).map(([name, value]) => ({ name, value }))
      return { topic, numPartitions, replicationFactor, configEntries }
    })
    return this.admin.createTopics({ topics, validateOnly, waitForLeaders: false })
  }

  /** A topic that does not exist counts as deleted. */
  async deleteTopic(topic: string): Promise<void> {
    await this.admin.deleteTopics({ topics: [topic] }).catch((error: unknown) => {
      if (!isKafkaError(error, 'UNKNOWN_TOPIC_OR_PARTITION')) throw error
    })
  }

  async partitionCounts(names: string[]): Promise<Map<string, number>> {
    const { topics } = await this.admin.fetchTopicMetadata({ topics: names })
    return new Map(topics.map(({ name, partitions }) => [name, partitions.length]))
  }

  /** The named settings of each topic, or all of its settings. */
  async configs(topics: string[], configNames?: string[]): Promise<Map<string, TopicDescription['configs']>> {
    if (topics.length === 0) return new Map()
    const { resources } = await this.admin.describeConfigs({
      includeSynonyms: false,
      resources: topics.map((name) => ({ type: kafkajs.ConfigResourceTypes.TOPIC, name, configNames })),
    })
    return new Map(
      resources.map(({ resourceName, configEntries }) => {
        const settings = configEntries.map(({ configName, configValue, configSource, readOnly }) => [
          configName,
          { value: configValue, override: configSource === kafkajs.ConfigSource.TOPIC_CONFIG, readOnly },
        ])
        return [resourceName, Object.fromEntries(settings)]
      }),
    )
  }
}
