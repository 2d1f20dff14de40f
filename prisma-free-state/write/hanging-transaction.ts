import { retryWhileSettling, withSession } from '@/prisma-free-state/admin/with-session'
import { ProducerSession } from '@/prisma-free-state/kafkajs/producer-session'
import type { StoreOptions } from '@/prisma-free-state/options'

/**
 * A marker ends whatever its producer id has open in a partition, and all holders of a transactional id share that id.
 * So aborting an empty transaction also aborts one that the coordinator no longer knows, and nobody else's.
 */
export function abortHangingTransaction(
  options: StoreOptions,
  transactionalId: string,
  topics: string[],
  signal: AbortSignal,
): Promise<void> {
  return withSession(options, signal, `Kafka did not abort a transaction of ${transactionalId}`, (session) =>
    // Writers that are held up keep taking the fence, so it may be lost a few times.
    retryWhileSettling(session, signal, async () => {
      const producer = new ProducerSession(session, { transactionalId, topics })
      await producer.start()
      await producer.addPartitions(topics.flatMap((topic) => producer.partitionsOf(topic)))
      await producer.end('abort')
    }),
  )
}
