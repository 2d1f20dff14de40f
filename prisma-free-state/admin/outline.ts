import { BrokerClient } from '@/prisma-free-state/kafkajs/broker-client'
import { ErrorCode } from '@/prisma-free-state/kafkajs/error-codes'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { TopicOutline } from './types'
import { withAdmin } from './with-session'

export function outlineTopics(
  options: StoreOptions,
  topics: string[],
  signal: AbortSignal,
): Promise<Map<string, TopicOutline | null>> {
  return withAdmin(options, signal, 'Kafka did not describe the topics', async (admin, session) => {
    const { brokers, topicMetadata } = await new BrokerClient(session).metadata(topics)
    const outlines = new Map<string, TopicOutline | null>()
    for (const { topic, topicErrorCode } of topicMetadata)
      if (topicErrorCode === ErrorCode.unknownTopic) outlines.set(topic, null)
    const present = topicMetadata.filter(({ topicErrorCode }) => topicErrorCode === ErrorCode.none)
    const names = present.map(({ topic }) => topic)
    const configs = await admin.configs(names, ['cleanup.policy'])
    for (const { topic, partitionMetadata } of present) {
      outlines.set(topic, {
        brokers: brokers.length,
        partitions: partitionMetadata.map(({ replicas, isr }) => ({ replicas: replicas.length, inSync: isr.length })),
        cleanupPolicy: configs.get(topic)?.['cleanup.policy']?.value ?? undefined,
      })
    }
    return outlines
  })
}
