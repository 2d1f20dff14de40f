import kafkajs, { type Producer } from 'kafkajs'
import { unique } from '@/e2e/support/names'

/** Transactional producers outside the store, which can abort or walk away. Starting one fences its id. */
export function outsiders(brokers: string[]) {
  const kafka = new kafkajs.Kafka({ brokers, connectionTimeout: 10_000, logLevel: kafkajs.logLevel.NOTHING })
  const producers: Producer[] = []

  async function start(transactionalId = unique('outsider')) {
    const producer = kafka.producer({
      transactionalId,
      transactionTimeout: 120_000,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      retry: { initialRetryTime: 5, maxRetryTime: 50, retries: 200 },
    })
    producers.push(producer)
    await producer.connect()
    const transaction = await producer.transaction()
    return {
      send: (topic: string, key: string, value: string | null) =>
        transaction.send({ topic, messages: [{ key, value }] }),
      moveOffset: (consumerGroupId: string, topic: string, offset: number) =>
        transaction.sendOffsets({
          consumerGroupId,
          topics: [{ topic, partitions: [{ partition: 0, offset: String(offset) }] }],
        }),
      commit: () => transaction.commit(),
      abort: () => transaction.abort(),
    }
  }

  return { start, close: () => Promise.all(producers.map((producer) => producer.disconnect())) }
}

export type Outsider = Awaited<ReturnType<ReturnType<typeof outsiders>['start']>>
