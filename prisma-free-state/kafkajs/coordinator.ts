import { setTimeout as sleep } from 'node:timers/promises'
import type { Cluster } from 'kafkajs'
import { isKafkaError } from '@/prisma-free-state/errors'
import type { RawBroker } from './cluster'
import type { Author } from './produce'

const TRANSACTION_MS = 30_000
const COORDINATOR_TYPES = { group: 0, transaction: 1 }

export interface Coordinator extends RawBroker {
  initProducerId(request: object): Promise<Omit<Author, 'transactionalId'>>
  addPartitionsToTxn(request: object): Promise<unknown>
  addOffsetsToTxn(request: object): Promise<unknown>
  txnOffsetCommit(request: object): Promise<unknown>
  endTxn(request: object): Promise<unknown>
  describeConfigs(request: object): Promise<{ resources: { configEntries: { configValue: string }[] }[] }>
}

/** The coordinators refuse a step until the last transaction's markers are written and applied. */
export async function whenFree<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  for (let waitMs = 1; ; waitMs = Math.min(2 * waitMs, 50)) {
    try {
      return await ask()
    } catch (error) {
      if (!isKafkaError(error, 'CONCURRENT_TRANSACTIONS') && !isKafkaError(error, 'UNSTABLE_OFFSET_COMMIT')) throw error
      await sleep(waitMs)
    }
  }
}

export function findCoordinator(cluster: Cluster, of: 'group' | 'transaction', id: string): Promise<Coordinator> {
  const query = { groupId: id, coordinatorType: COORDINATOR_TYPES[of] }
  return cluster.findGroupCoordinator(query) as Promise<Coordinator>
}

/** Fences the id's last holder, and resolves once its coordinator has decided that holder's transaction. */
export async function takeFence(
  cluster: Cluster,
  transactionalId: string,
): Promise<{ coordinator: Coordinator; author: Author }> {
  const coordinator = await findCoordinator(cluster, 'transaction', transactionalId)
  const { producerId, producerEpoch } = await whenFree(() =>
    coordinator.initProducerId({ transactionalId, transactionTimeout: TRANSACTION_MS }),
  )
  return { coordinator, author: { transactionalId, producerId, producerEpoch } }
}
