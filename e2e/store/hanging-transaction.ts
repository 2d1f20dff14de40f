import { expect } from '@playwright/test'
import kafkajs from 'kafkajs'
import { topicAdmin } from '@/e2e/support/topics'
import { createCluster } from '@/prisma-free-state/kafkajs/cluster'
import { initProducer } from '@/prisma-free-state/kafkajs/coordinator'

const NODE = '1'

/** A broker refuses a record outside its transaction unless this is off. No other test sends one. */
const verifyPartitions = (brokers: string[], value: boolean) =>
  topicAdmin(brokers).withAdmin((admin) => {
    const configEntries = [{ name: 'transaction.partition.verification.enable', value: String(value) }]
    const resources = [{ type: kafkajs.ConfigResourceTypes.BROKER, name: NODE, configEntries }]
    return admin.alterConfigs({ validateOnly: false, resources })
  })

/** Leaves what a lost marker leaves: a record in each topic, in a transaction that its coordinator does not know. */
export async function plantForgotten(
  brokers: string[],
  transactionalId: string,
  topics: string[],
  message: { key: string; value: string },
) {
  const kafka = new kafkajs.Kafka({ brokers, connectionTimeout: 10_000, logLevel: kafkajs.logLevel.NOTHING })
  const cluster = createCluster(kafka)
  await cluster.connect()
  try {
    await cluster.addMultipleTargetTopics(topics)
    const { coordinator: broker, identity } = await initProducer(cluster, transactionalId, 30_000)
    for (const topic of topics) {
      const topicData = [{ topic, partitions: [{ partition: 0, firstSequence: 0, messages: [message] }] }]
      // The setting takes a moment to apply, and another caller may switch it back.
      await expect(async () => {
        await verifyPartitions(brokers, false)
        await broker.produce({ ...identity, acks: -1, topicData })
      }).toPass({ timeout: 45_000 })
    }
  } finally {
    await verifyPartitions(brokers, true)
    await cluster.disconnect()
  }
}
