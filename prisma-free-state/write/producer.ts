import type { StoreOptions } from '@/prisma-free-state/options'
import type { Message } from '@/prisma-free-state/records'
import { BATCH_BYTES, sizeOf } from './queue'
import type { Producer, ProducerOptions } from './types'
import { WriteLoop } from './write-loop'

/** The write loop with no fence and no condition: it keeps the queue, the order, the retries and the deadline. */
export function openProducer(options: StoreOptions, { check = () => {} }: ProducerOptions = {}): Producer {
  const loop = new WriteLoop(options, { transactionalId: null, guards: [], oneByOne: false })
  return {
    async send(all) {
      await Promise.all(inBatches(all).map((messages) => loop.write({ locks: [], check, messages })))
    },
    stop: () => loop.stop(),
  }
}

function inBatches(messages: Message[]): Message[][] {
  const batches: Message[][] = []
  let room = 0
  for (const message of messages) {
    const bytes = sizeOf(message)
    if (bytes > room) {
      batches.push([])
      room = BATCH_BYTES
    }
    batches.at(-1)!.push(message)
    room -= bytes
  }
  return batches
}
