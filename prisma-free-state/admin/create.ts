import { createTopics } from './create-topics'
import { TopicLink } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { replicationFor, settled, withAdmin } from './ensure-topics'
import type { NewTopic } from './types'

export function createTopic(
  options: StoreOptions,
  topic: string,
  { partitions, configs }: NewTopic,
  signal: AbortSignal,
): Promise<boolean> {
  return withAdmin(options, signal, `Kafka did not create ${topic}`, async (admin, session) => {
    const { replicationFactor, inSync } = replicationFor((await admin.describeCluster()).brokers.length)
    const all = { ...(inSync && { 'min.insync.replicas': String(inSync) }), ...configs }
    const configEntries = Object.entries(all).map(([name, value]) => ({ name, value }))
    const topics = [{ topic, numPartitions: partitions, replicationFactor, configEntries }]
    const created = await createTopics(admin, topics, options.log)
    await settled(session, signal, async () => (await TopicLink.open(session, topic)).starts())
    return created
  })
}
