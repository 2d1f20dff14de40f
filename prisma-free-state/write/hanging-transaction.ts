import { createCluster } from '@/prisma-free-state/kafkajs/cluster'
import { takeFence, whenFree } from '@/prisma-free-state/kafkajs/coordinator'
import type { StoreOptions } from '@/prisma-free-state/options'
import { settled, withSession } from '@/prisma-free-state/admin/ensure-topics'

/**
 * A marker ends whatever its producer id has open in a partition, and all holders of a transactional id share that id.
 * So aborting an empty transaction also aborts one that the coordinator has forgotten, and nobody else's.
 */
export function abortHangingTransaction(
  options: StoreOptions,
  transactionalId: string,
  names: string[],
  signal: AbortSignal,
): Promise<void> {
  return withSession(options, signal, `Kafka did not abort a transaction of ${transactionalId}`, async (session) => {
    const cluster = createCluster(session.kafka)
    await cluster.connect()
    await cluster.addMultipleTargetTopics(names)
    const topics = names.map((topic) => ({
      topic,
      partitions: cluster.findTopicPartitionMetadata(topic).map(({ partitionId }) => partitionId),
    }))
    // Writers that are held up keep taking the fence, so it may be lost a few times.
    await settled(session, signal, async () => {
      const { coordinator, author } = await takeFence(cluster, transactionalId)
      await whenFree(() => coordinator.addPartitionsToTxn({ ...author, topics }))
      await coordinator.endTxn({ ...author, transactionResult: false })
    })
  })
}
