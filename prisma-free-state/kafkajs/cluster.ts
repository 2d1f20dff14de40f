import type { Broker, Cluster, Kafka, RetryOptions } from 'kafkajs'
import { isDenial } from '@/prisma-free-state/errors'

/** Fencing a dead writer answers CONCURRENT_TRANSACTIONS for a few milliseconds; kafkajs's own first wait is 300. */
export const QUICK_RETRY = { initialRetryTime: 5, maxRetryTime: 50, multiplier: 1.5, factor: 0.5, retries: 30 }

export interface RawBroker extends Broker {
  versions: Record<number, { maxVersion: number } | undefined>
  connectionPool: { send(exchange: { request: object; response: object }): Promise<unknown> }
  listOffsets(request: {
    isolationLevel: number
    topics: { topic: string; partitions: { partition: number; timestamp: number }[] }[]
  }): Promise<{ responses: { partitions: { partition: number; offset: string }[] }[] }>
}

type RawCluster = Cluster & { retry?: RetryOptions }
type Factories = Record<symbol, (options: object) => RawCluster>

function factoryKey(kafka: Kafka): symbol {
  const key = Object.getOwnPropertySymbols(kafka).find((key) => key.description === 'private:Kafka:createCluster')
  if (!key) throw new Error('This version of kafkajs has no cluster factory; the store needs 2.2.4')
  return key
}

/** Connections and metadata with no consumer group on top. */
export function createCluster(kafka: Kafka): Cluster {
  return (kafka as unknown as Factories)[factoryKey(kafka)]!({ allowAutoTopicCreation: false })
}

/** Applies to every cluster that this client makes from here on. */
function adjustClusters(kafka: Kafka, adjust: (cluster: Cluster) => void): void {
  const factories = kafka as unknown as Factories
  const create = factories[factoryKey(kafka)]!
  factories[factoryKey(kafka)] = (options) => {
    const cluster = create(options)
    adjust(cluster)
    return cluster
  }
}

/** InitProducerId takes its retry options from `cluster.retry`, which no public option sets. */
export function quickenFencing(kafka: Kafka): void {
  adjustClusters(kafka, (cluster) => void Object.assign(cluster, { retry: QUICK_RETRY }))
}

interface CoordinatorSearch {
  brokerPool: { withBroker(ask: (broker: unknown) => Promise<unknown>): Promise<unknown> }
  findGroupCoordinatorMetadata(query: { groupId: string }): Promise<unknown>
}

/** kafkajs drops every error in its search for a coordinator, so that a missing ACL would look like an outage. */
export function nameDenials(kafka: Kafka): void {
  adjustClusters(kafka, (cluster) => {
    const search = cluster as unknown as CoordinatorSearch
    const withBroker = search.brokerPool.withBroker.bind(search.brokerPool)
    const find = search.findGroupCoordinatorMetadata.bind(search)
    search.brokerPool.withBroker = async (ask) => {
      let failure: unknown
      const answer = await withBroker((broker) => ask(broker).catch((error) => Promise.reject((failure = error))))
      if (!answer && isDenial(failure)) throw failure
      return answer
    }
    search.findGroupCoordinatorMetadata = (query) =>
      find(query).catch((error) => {
        throw isDenial(error) ? Object.assign(error, { resource: query.groupId }) : error
      })
  })
}

/**
 * kafkajs searches for the coordinator before each step of a transaction. This keeps the answer until an error makes
 * it refresh its metadata. For a producer's client only: any other error ends that producer, and the answer with it.
 */
export function keepCoordinator(kafka: Kafka): void {
  adjustClusters(kafka, (cluster) => {
    const search = cluster as unknown as CoordinatorSearch
    const find = search.findGroupCoordinatorMetadata.bind(search)
    const refresh = cluster.refreshMetadata.bind(cluster)
    let found: unknown
    search.findGroupCoordinatorMetadata = async (query) => (found ??= await find(query))
    cluster.refreshMetadata = () => {
      found = undefined
      return refresh()
    }
  })
}

/** Sends a request that kafkajs's broker has no method for, or whose answer we decode ourselves. */
export function exchange<Answer>(broker: RawBroker, request: object, decode: (raw: Buffer) => Answer): Promise<Answer> {
  const response = {
    decode: (raw: Buffer) => ({ answer: decode(raw) }),
    parse: (body: { answer: Answer }) => body.answer,
  }
  return broker.connectionPool.send({ request, response }) as Promise<Answer>
}
