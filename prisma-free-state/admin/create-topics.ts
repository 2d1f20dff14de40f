import type { Admin, ITopicConfig } from 'kafkajs'
import { StoreError } from '@/prisma-free-state/errors'
import type { StoreLog } from '@/prisma-free-state/options'

const REFUSALS = ['INVALID_CONFIG', 'POLICY_VIOLATION', 'INVALID_REQUEST']

const isRefusal = (error: unknown): boolean =>
  (error as { errors?: { type?: string }[] }).errors?.some(({ type = '' }) => REFUSALS.includes(type)) ?? false

/** Without these the topic would lose records. Compaction ignores `retention.ms`. */
function isEssential({ configEntries = [] }: ITopicConfig, setting: string): boolean {
  const compacted = configEntries.some(({ name, value }) => name === 'cleanup.policy' && value === 'compact')
  return !['segment.ms', 'min.insync.replicas', ...(compacted ? ['retention.ms'] : [])].includes(setting)
}

/** kafkajs drops the broker's message, so each setting is tried alone, in a request that creates nothing. */
async function withoutRefused(admin: Admin, topic: ITopicConfig, log: StoreLog): Promise<ITopicConfig> {
  const accepts = (configEntries: ITopicConfig['configEntries']): Promise<boolean> =>
    admin.createTopics({ topics: [{ ...topic, configEntries }], validateOnly: true, waitForLeaders: false }).then(
      () => true,
      (error: unknown) => (isRefusal(error) ? false : Promise.reject(error)),
    )
  const refusal = (what: string): StoreError =>
    new StoreError(
      'invalid-config',
      `Kafka refuses to create ${topic.topic} with ${what}. Create the topic yourself, or have that allowed.`,
    )

  if (!(await accepts([])))
    throw refusal(
      `${topic.numPartitions} as its partition count and ${topic.replicationFactor} as its replication factor`,
    )
  const kept = []
  for (const entry of topic.configEntries ?? []) {
    const setting = `${entry.name}=${entry.value}`
    if (await accepts([entry])) kept.push(entry)
    else if (isEssential(topic, entry.name)) throw refusal(`${setting}, without which it could lose records`)
    else log.warn({ topic: topic.topic, setting }, "Kafka refuses this setting, so the topic gets the broker's own")
  }
  return { ...topic, configEntries: kept }
}

/**
 * Creates topics, leaving out the tuning that Kafka refuses, as MSK Serverless does. Resolves to false if they all
 * existed. Rejects with `invalid-config`, naming the setting, if one is refused that the topic needs.
 */
export async function createTopics(admin: Admin, topics: ITopicConfig[], log: StoreLog): Promise<boolean> {
  const create = (each: ITopicConfig[]): Promise<boolean> => admin.createTopics({ topics: each, waitForLeaders: false })
  try {
    return await create(topics)
  } catch (error) {
    if (!isRefusal(error)) throw error
  }
  const accepted = []
  for (const topic of topics) accepted.push(await withoutRefused(admin, topic, log))
  return create(accepted)
}
