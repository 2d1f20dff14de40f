import { setTimeout as sleep } from 'node:timers/promises'
import type { Cluster } from 'kafkajs'
import addPartitionsApi from 'kafkajs/src/protocol/requests/addPartitionsToTxn/index.js'
import { connectCluster, sendLeniently, type RawBroker } from './cluster'
import { ErrorCode, throwIfFailed } from './error-codes'
import { isKafkaError } from './errors'
import type { Session } from './session'

const COORDINATOR_TYPES = { group: 0, transaction: 1 }

/** The broker knows a producer by this. Each new holder of a transactional id gets a higher epoch. */
export interface ProducerIdentity {
  transactionalId: string | null
  producerId: string
  producerEpoch: number
}

export interface Coordinator extends RawBroker {
  initProducerId(request: object): Promise<Omit<ProducerIdentity, 'transactionalId'>>
  addOffsetsToTxn(request: object): Promise<unknown>
  txnOffsetCommit(request: object): Promise<unknown>
  endTxn(request: object): Promise<unknown>
  leaveGroup(request: object): Promise<unknown>
  describeConfigs(request: object): Promise<{ resources: { configEntries: { configValue: string }[] }[] }>
}

/** Asks again while a coordinator is busy with the last transaction's markers, which takes a few milliseconds. */
export async function retryWhileBusy<Result>(ask: () => Promise<Result>): Promise<Result> {
  for (let waitMs = 1; ; waitMs = Math.min(2 * waitMs, 50)) {
    try {
      return await ask()
    } catch (error) {
      if (!isKafkaError(error, 'CONCURRENT_TRANSACTIONS', 'UNSTABLE_OFFSET_COMMIT')) throw error
      await sleep(waitMs)
    }
  }
}

export function findCoordinator(cluster: Cluster, of: 'group' | 'transaction', id: string): Promise<Coordinator> {
  const query = { groupId: id, coordinatorType: COORDINATOR_TYPES[of] }
  return cluster.findGroupCoordinator(query) as Promise<Coordinator>
}

/** Finding an id's coordinator needs an ACL on that id, and fences nobody. */
export async function checkTransactionalId(session: Session, transactionalId: string): Promise<void> {
  await findCoordinator(await connectCluster(session.kafka), 'transaction', transactionalId)
}

/** With an id, this fences its last holder, and resolves once the coordinator has decided that holder's transaction. */
export async function initProducer(
  cluster: Cluster,
  transactionalId: string | null,
  transactionTimeout: number,
): Promise<{ coordinator: Coordinator; identity: ProducerIdentity }> {
  const coordinator = await (transactionalId === null
    ? (cluster.findControllerBroker() as Promise<Coordinator>)
    : findCoordinator(cluster, 'transaction', transactionalId))
  const { producerId, producerEpoch } = await retryWhileBusy(() =>
    coordinator.initProducerId({ transactionalId, transactionTimeout }),
  )
  return { coordinator, identity: { transactionalId, producerId, producerEpoch } }
}

/** If one partition fails, the others are "not attempted". kafkajs would report that in place of the cause. */
export async function addPartitions(
  coordinator: Coordinator,
  identity: ProducerIdentity,
  topics: { topic: string; partitions: number[] }[],
): Promise<void> {
  const { errors } = await sendLeniently<{ errors: { topic: string; partitionErrors: { errorCode: number }[] }[] }>(
    coordinator,
    addPartitionsApi.protocol({ version: 1 })({ ...identity, topics }),
  )
  const results = errors.flatMap(({ topic, partitionErrors }) => partitionErrors.map((each) => ({ topic, ...each })))
  const causes = results.filter(({ errorCode }) => errorCode !== ErrorCode.notAttempted)
  for (const { errorCode, topic } of [...causes, ...results]) {
    throwIfFailed(errorCode, errorCode === ErrorCode.topicDenied ? topic : undefined)
  }
}
