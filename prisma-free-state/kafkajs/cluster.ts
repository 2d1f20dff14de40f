import type { Broker, Cluster, Kafka } from 'kafkajs'
import { isDenial } from './errors'

export interface RawBroker extends Broker {
  versions: Record<number, { maxVersion: number } | undefined>
  connectionPool: { send(exchange: { request: object; response: object }): Promise<unknown> }
  listOffsets(request: {
    isolationLevel: number
    topics: { topic: string; partitions: { partition: number; timestamp: number }[] }[]
  }): Promise<{ responses: { partitions: { partition: number; offset: string }[] }[] }>
}

type Factories = Record<symbol, (options: object) => Cluster>

function factoryKey(kafka: Kafka): symbol {
  const key = Object.getOwnPropertySymbols(kafka).find((key) => key.description === 'private:Kafka:createCluster')
  if (!key) throw new Error('This version of kafkajs has no cluster factory; the store needs 2.2.4')
  return key
}

/** Connections and metadata with no consumer group on top. */
export function createCluster(kafka: Kafka): Cluster {
  return (kafka as unknown as Factories)[factoryKey(kafka)]!({ allowAutoTopicCreation: false })
}

/** Connects, and fetches the metadata of these topics or, with none, of all. */
export async function connectCluster(kafka: Kafka, topics: string[] = []): Promise<Cluster> {
  const cluster = createCluster(kafka)
  await cluster.connect()
  await cluster.addMultipleTargetTopics(topics)
  return cluster
}

interface CoordinatorSearch {
  brokerPool: { withBroker(ask: (broker: unknown) => Promise<unknown>): Promise<unknown> }
  findGroupCoordinatorMetadata(query: { groupId: string }): Promise<unknown>
}

/** kafkajs drops every error in its search for a coordinator, so that a missing ACL would look like an outage. */
export function nameDenials(kafka: Kafka): void {
  const factories = kafka as unknown as Factories
  const create = factories[factoryKey(kafka)]!
  factories[factoryKey(kafka)] = (options) => {
    const cluster = create(options)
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
    return cluster
  }
}

/** kafkajs rejects a whole answer for one partition's error. This gives the answer as it is decoded. */
export function sendLeniently<Answer>(
  broker: RawBroker,
  { request, response }: { request: object; response: object },
): Promise<Answer> {
  const lenient = { ...response, parse: (answer: Answer) => answer }
  return broker.connectionPool.send({ request, response: lenient }) as Promise<Answer>
}

/** Sends a request that kafkajs's broker has no method for, or whose answer we decode ourselves. */
export function exchange<Answer>(broker: RawBroker, request: object, decode: (raw: Buffer) => Answer): Promise<Answer> {
  const response = {
    decode: (raw: Buffer) => ({ answer: decode(raw) }),
    parse: (body: { answer: Answer }) => body.answer,
  }
  return broker.connectionPool.send({ request, response }) as Promise<Answer>
}
