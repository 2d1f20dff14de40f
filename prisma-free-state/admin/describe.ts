import { StoreError } from '@/prisma-free-state/errors'
import { AdminClient } from '@/prisma-free-state/kafkajs/admin-client'
import { BrokerClient } from '@/prisma-free-state/kafkajs/broker-client'
import { ErrorCode, throwIfFailed } from '@/prisma-free-state/kafkajs/error-codes'
import type { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicClient } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { TopicDescription } from './types'
import { retryWhileSettling, withSession } from './with-session'

export function describeTopic(
  options: StoreOptions,
  topic: string,
  signal: AbortSignal,
): Promise<TopicDescription | undefined> {
  return withSession(options, signal, `Kafka did not describe ${topic}`, async (session) => {
    const seed = new BrokerClient(session)
    // Only a topic that is settling is worth more tries, not a broker that is out of reach.
    await seed.metadata([])
    return retryWhileSettling(session, signal, () => describe(seed, topic))
  })
}

export const noSuchTopic = (topic: string): StoreError => new StoreError('no-topic', `There is no topic ${topic}.`)

async function describe(seed: BrokerClient, topic: string): Promise<TopicDescription | undefined> {
  const { brokers, topicMetadata } = await seed.metadata([topic])
  const { topicErrorCode, isInternal, partitionMetadata } = topicMetadata[0]!
  if (topicErrorCode === ErrorCode.unknownTopic || topicErrorCode === ErrorCode.invalidTopic) return undefined
  throwIfFailed(topicErrorCode)
  const leaderless = partitionMetadata.find(({ leader }) => leader < 0)
  if (leaderless) throw new Error(`partition ${leaderless.partitionId} has no leader`)

  const client = await TopicClient.open(seed.session, topic)
  const starts = await client.starts()
  // In this order, a plain write between the two questions does not look like an open transaction.
  const ends = await client.ends()
  const stable = await client.lastStable()
  const partitions = partitionMetadata.map(({ partitionId: partition, replicas, isr }) => {
    const highWatermark = ends.get(partition)!
    const lastStable = Math.min(stable.get(partition)!, highWatermark)
    return { partition, replicas, inSync: isr, start: starts.get(partition)!, lastStable, highWatermark }
  })
  return {
    topic,
    internal: isInternal,
    brokers: brokers.length,
    partitions: partitions.sort((a, b) => a.partition - b.partition),
    configs: await configsOf(seed.session, topic),
  }
}

export async function configsOf(session: Session, name: string): Promise<TopicDescription['configs']> {
  const admin = await AdminClient.connect(session)
  return (await admin.configs([name])).get(name)!
}
