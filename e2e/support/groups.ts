import kafkajs from 'kafkajs'
import { connectCluster } from '@/prisma-free-state/kafkajs/cluster'
import { findCoordinator } from '@/prisma-free-state/kafkajs/coordinator'

/** A broker answers one request of a connection at a time. */
const COMMITS_PER_CONNECTION = 100

export interface Commit {
  group: string
  topic: string
  offset: number
}

/** Makes real groups with no members, each with a commit in partition 0, on a Kafka of one broker. */
export async function commitAll(brokers: string[], commits: Commit[]) {
  const kafka = new kafkajs.Kafka({ brokers, connectionTimeout: 10_000, logLevel: kafkajs.logLevel.NOTHING })
  async function commitShare(share: Commit[]) {
    const cluster = await connectCluster(kafka, [share[0]!.topic])
    try {
      const broker = await findCoordinator(cluster, 'group', share[0]!.group)
      for (const { group, topic, offset } of share) {
        const topics = [{ topic, partitions: [{ partition: 0, offset: String(offset) }] }]
        await broker.offsetCommit({ groupId: group, groupGenerationId: -1, memberId: '', retentionTime: -1, topics })
      }
    } finally {
      await cluster.disconnect()
    }
  }
  const shares = Array.from({ length: Math.ceil(commits.length / COMMITS_PER_CONNECTION) }, (_, index) =>
    commits.slice(index * COMMITS_PER_CONNECTION, (index + 1) * COMMITS_PER_CONNECTION),
  )
  await Promise.all(shares.map(commitShare))
}
