import kafkajs from 'kafkajs'
import { BrokerLink } from '@/prisma-free-state/kafkajs/broker-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { withAdmin } from './ensure-topics'
import type { TopicOutline } from './types'

const UNKNOWN_TOPIC = 3

export function outlineTopics(
  options: StoreOptions,
  topics: string[],
  signal: AbortSignal,
): Promise<Map<string, TopicOutline | null>> {
  return withAdmin(options, signal, 'Kafka did not describe the topics', async (admin, session) => {
    const { brokers, topicMetadata } = await new BrokerLink(session).metadata(topics)
    const outlines = new Map<string, TopicOutline | null>()
    for (const { topic, topicErrorCode } of topicMetadata)
      if (topicErrorCode === UNKNOWN_TOPIC) outlines.set(topic, null)
    const present = topicMetadata.filter(({ topicErrorCode }) => topicErrorCode === 0)
    if (present.length === 0) return outlines

    const { resources } = await admin.describeConfigs({
      includeSynonyms: false,
      resources: present.map(({ topic }) => ({
        type: kafkajs.ConfigResourceTypes.TOPIC,
        name: topic,
        configNames: ['cleanup.policy'],
      })),
    })
    for (const { topic, partitionMetadata } of present) {
      const entries = resources.find(({ resourceName }) => resourceName === topic)?.configEntries
      outlines.set(topic, {
        brokers: brokers.length,
        partitions: partitionMetadata.map(({ replicas, isr }) => ({ replicas: replicas.length, inSync: isr.length })),
        cleanupPolicy: entries?.find(({ configName }) => configName === 'cleanup.policy')?.configValue ?? undefined,
      })
    }
    return outlines
  })
}
