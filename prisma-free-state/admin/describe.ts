import kafkajs from 'kafkajs'
import { StoreError } from '@/prisma-free-state/errors'
import { BrokerLink } from '@/prisma-free-state/kafkajs/broker-client'
import { throwIfFailed } from '@/prisma-free-state/kafkajs/fetch'
import type { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicLink } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { settled, withSession } from './ensure-topics'
import type { TopicDescription } from './types'

const UNKNOWN_TOPIC = 3
const INVALID_TOPIC = 17

export function describeTopic(
  options: StoreOptions,
  topic: string,
  signal: AbortSignal,
): Promise<TopicDescription | undefined> {
  return withSession(options, signal, `Kafka did not describe ${topic}`, async (session) => {
    const seed = new BrokerLink(session)
    // Only a topic that is settling is worth more tries, not a broker that is out of reach.
    await seed.metadata([])
    return settled(session, signal, () => describe(seed, topic))
  })
}

export const noSuchTopic = (topic: string): StoreError => new StoreError('no-topic', `There is no topic ${topic}.`)

async function describe(seed: BrokerLink, topic: string): Promise<TopicDescription | undefined> {
  const { brokers, topicMetadata } = await seed.metadata([topic])
  const { topicErrorCode, isInternal, partitionMetadata } = topicMetadata[0]!
  if (topicErrorCode === UNKNOWN_TOPIC || topicErrorCode === INVALID_TOPIC) return undefined
  throwIfFailed(topicErrorCode)
  const leaderless = partitionMetadata.find(({ leader }) => leader < 0)
  if (leaderless) throw new Error(`partition ${leaderless.partitionId} has no leader`)

  const link = await TopicLink.open(seed.session, topic)
  const starts = await link.starts()
  // In this order, a plain write between the two questions does not look like an open transaction.
  const ends = await link.ends()
  const stable = await link.lastStable()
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
  const admin = session.kafka.admin()
  await admin.connect()
  const { resources } = await admin.describeConfigs({
    includeSynonyms: false,
    resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name }],
  })
  return Object.fromEntries(
    resources[0]!.configEntries.map(({ configName, configValue, configSource, readOnly }) => [
      configName,
      { value: configValue, override: configSource === kafkajs.ConfigSource.TOPIC_CONFIG, readOnly },
    ]),
  )
}
