import { setTimeout as sleep } from 'node:timers/promises'
import kafkajs, { type Admin } from 'kafkajs'

const TOPIC = kafkajs.ConfigResourceTypes.TOPIC

type TopicConfig = Record<string, string>

const entries = (config: TopicConfig) => Object.entries(config).map(([name, value]) => ({ name, value }))

/** Kafka lists a new topic before its partitions take records, and a producer's retries may change their order. */
async function untilServed(admin: Admin, topic: string) {
  for (let tries = 1; ; tries++) {
    try {
      return void (await admin.fetchTopicOffsets(topic))
    } catch (error) {
      if (tries === 200) throw error
      await sleep(50)
    }
  }
}

/** Topic administration, which kcat cannot do. */
export function topicAdmin(brokers: string[]) {
  async function withAdmin<T>(work: (admin: Admin) => Promise<T>) {
    const admin = new kafkajs.Kafka({ brokers, connectionTimeout: 10_000, logLevel: kafkajs.logLevel.NOTHING }).admin()
    await admin.connect()
    try {
      return await work(admin)
    } finally {
      await admin.disconnect()
    }
  }

  return {
    withAdmin,
    list: () => withAdmin((admin) => admin.listTopics()),
    create: (topic: string, config: TopicConfig = {}, numPartitions = 1) =>
      withAdmin(async (admin) => {
        await admin.createTopics({
          topics: [{ topic, numPartitions, configEntries: entries(config) }],
          waitForLeaders: false,
        })
        await untilServed(admin, topic)
      }),
    untilServed: (topic: string) => withAdmin((admin) => untilServed(admin, topic)),
    delete: (...topics: string[]) => withAdmin((admin) => admin.deleteTopics({ topics, timeout: 30_000 })),
    /** The settings made on the topic itself. */
    overrides: (name: string): Promise<TopicConfig> =>
      withAdmin(async (admin) => {
        const { resources } = await admin.describeConfigs({
          resources: [{ type: TOPIC, name }],
          includeSynonyms: false,
        })
        const own = resources[0]!.configEntries.filter(
          (entry) => entry.configSource === kafkajs.ConfigSource.TOPIC_CONFIG,
        )
        return Object.fromEntries(own.map((entry) => [entry.configName, entry.configValue]))
      }),
    /** Replaces all of the topic's settings. */
    setOverrides: (name: string, config: TopicConfig) =>
      withAdmin(async (admin) => {
        await admin.alterConfigs({
          validateOnly: false,
          resources: [{ type: TOPIC, name, configEntries: entries(config) }],
        })
      }),
  }
}

export type Topics = ReturnType<typeof topicAdmin>
