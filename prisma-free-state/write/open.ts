import { ProducerSession } from '@/prisma-free-state/kafkajs/producer-session'
import { Session } from '@/prisma-free-state/kafkajs/session'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { TopicTable } from '@/prisma-free-state/table/table'
import { commitOneByOne, commitTogether } from './commit'
import { inBatches } from './queue'
import type { Producer, ProducerOptions, Writer, WriterOptions } from './types'
import { WriteLoop } from './write-loop'

export function openWriter(options: StoreOptions, { transactionalId, guards }: WriterOptions): Writer {
  const topics = guards.map(({ topic }) => topic)
  const loop = new WriteLoop({
    newProducer: () => new ProducerSession(new Session(options), { transactionalId, topics }),
    guards: guards as TopicTable<unknown>[],
    commit: transactionalId === null ? commitOneByOne : commitTogether,
    log: options.log,
  })
  return {
    async write(write) {
      // A commit whose answer is lost can only be recognised in a topic that is being read.
      if (write.messages.length > 0 && !write.messages.some(({ topic }) => topics.includes(topic))) {
        throw new TypeError('A write needs a message for at least one guarded table')
      }
      return loop.write(write)
    },
    stop: () => loop.stop(),
  }
}

/** The write loop with no fence and no guards. It keeps the queue, the order, the retries and the deadline. */
export function openProducer(options: StoreOptions, { check = () => {} }: ProducerOptions = {}): Producer {
  const loop = new WriteLoop({
    newProducer: () => new ProducerSession(new Session(options), { transactionalId: null, check }),
    guards: [],
    commit: commitTogether,
    log: options.log,
  })
  return {
    async send(all) {
      await Promise.all(inBatches(all).map((messages) => loop.write({ locks: [], check, messages })))
    },
    stop: () => loop.stop(),
  }
}
