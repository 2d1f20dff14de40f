import { StoreError } from '@/prisma-free-state/errors'
import type { AdminClient, TopicDefinition } from '@/prisma-free-state/kafkajs/admin-client'
import { isConfigRefusal } from '@/prisma-free-state/kafkajs/errors'
import { TopicClient } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreLog, StoreOptions } from '@/prisma-free-state/options'
import type { NewTopic } from './types'
import { retryWhileSettling, withAdmin } from './with-session'

/** A topic gets up to three replicas, and with three it needs two in sync. */
export function defineTopic(name: string, { partitions, configs }: NewTopic, brokers: number): TopicDefinition {
  const inSync: NewTopic['configs'] = brokers >= 3 ? { 'min.insync.replicas': '2' } : {}
  return { name, partitions, replicationFactor: Math.min(brokers, 3), configs: { ...inSync, ...configs } }
}

export function createTopic(
  options: StoreOptions,
  name: string,
  wanted: NewTopic,
  signal: AbortSignal,
): Promise<boolean> {
  return withAdmin(options, signal, `Kafka did not create ${name}`, async (admin, session) => {
    const { brokers } = await admin.describeCluster()
    const created = await createTopics(admin, [defineTopic(name, wanted, brokers)], options.log)
    await retryWhileSettling(session, signal, async () => (await TopicClient.open(session, name)).starts())
    return created
  })
}

/**
 * Creates topics, leaving out the tuning that Kafka refuses, as MSK Serverless does. Resolves to false if they all
 * existed. Rejects with `invalid-config`, naming the setting, if one is refused that the topic needs.
 */
export async function createTopics(admin: AdminClient, topics: TopicDefinition[], log: StoreLog): Promise<boolean> {
  try {
    return await admin.createTopics(topics)
  } catch (error) {
    if (!isConfigRefusal(error)) throw error
  }
  const accepted = []
  for (const topic of topics) accepted.push(await withoutRefused(admin, topic, log))
  return admin.createTopics(accepted)
}

/** Without these the topic would lose records. Compaction ignores `retention.ms`. */
function isEssential({ configs }: TopicDefinition, setting: string): boolean {
  const compacted = configs['cleanup.policy'] === 'compact'
  return !['segment.ms', 'min.insync.replicas', ...(compacted ? ['retention.ms'] : [])].includes(setting)
}

/** kafkajs drops the broker's message, so each setting is tried alone, in a request that creates nothing. */
async function withoutRefused(admin: AdminClient, topic: TopicDefinition, log: StoreLog): Promise<TopicDefinition> {
  const accepts = (configs: TopicDefinition['configs']): Promise<boolean> =>
    admin.createTopics([{ ...topic, configs }], true).then(
      () => true,
      (error: unknown) => (isConfigRefusal(error) ? false : Promise.reject(error)),
    )
  const refusal = (what: string): StoreError =>
    new StoreError(
      'invalid-config',
      `Kafka refuses to create ${topic.name} with ${what}. Create the topic yourself, or have that allowed.`,
    )

  if (!(await accepts({})))
    throw refusal(`${topic.partitions} as its partition count and ${topic.replicationFactor} as its replication factor`)
  const configs: TopicDefinition['configs'] = {}
  for (const [name, value] of Object.entries(topic.configs)) {
    const setting = `${name}=${value}`
    if (await accepts({ [name]: value })) configs[name] = value
    else if (isEssential(topic, name)) throw refusal(`${setting}, without which it could lose records`)
    else log.warn({ topic: topic.name, setting }, "Kafka refuses this setting, so the topic gets the broker's own")
  }
  return { ...topic, configs }
}
