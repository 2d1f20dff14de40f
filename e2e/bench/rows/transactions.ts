import { type Benchmark, storeOptions } from '@/e2e/bench/bench'
import { compareReplay, NAMES, newRegistry } from '@/e2e/bench/cold-replay'
import { range, until } from '@/e2e/bench/measure'
import { ProducerSession } from '@/prisma-free-state/kafkajs/producer-session'
import { Session } from '@/prisma-free-state/kafkajs/session'

/** One alone would take minutes to fill the topic. */
const WRITERS = 32

const newProducer = (brokers: string[], transactionalId: string) =>
  new ProducerSession(new Session(storeOptions(brokers)), { transactionalId })

/** A new broker makes its transaction log at the first request, which fails meanwhile. */
async function coordinatorAnswers(brokers: string[], transactionalId: string) {
  const producer = newProducer(brokers, transactionalId)
  const answered = await producer.start().then(
    () => true,
    () => false,
  )
  producer.close()
  return answered
}

export const transactions: Benchmark = async (bench) => {
  const { topic, revisions } = await newRegistry(bench)
  const messages = revisions().values()
  await Promise.all(
    range(WRITERS).map(async (index) => {
      await until('a transaction coordinator', () => coordinatorAnswers(bench.stack.brokers, `${topic}.${index}`))
      const producer = newProducer(bench.stack.brokers, `${topic}.${index}`)
      try {
        for (const message of messages) {
          await producer.start()
          await producer.send([message])
          await producer.end('commit')
        }
      } finally {
        producer.close()
      }
    }),
  )
  const work = 'Cold replay of 10,000 records, one transaction each, median of 7'
  return compareReplay(bench, topic, { work, records: NAMES, limit: 6 })
}
