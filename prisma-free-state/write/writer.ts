import type { StoreOptions } from '@/prisma-free-state/options'
import type { TopicTable } from '@/prisma-free-state/table/table'
import type { Writer, WriterOptions } from './types'
import { WriteLoop } from './write-loop'

export function openWriter(options: StoreOptions, { transactionalId, guards }: WriterOptions): Writer {
  const loop = new WriteLoop(options, {
    transactionalId,
    guards: guards as TopicTable<unknown>[],
    oneByOne: transactionalId === null,
  })
  const guarded = new Set(guards.map(({ topic }) => topic))
  return {
    async write(write) {
      // A commit whose answer is lost can only be recognised in a topic that is being read.
      if (write.messages.length > 0 && !write.messages.some(({ topic }) => guarded.has(topic))) {
        throw new TypeError('A write needs a message for at least one guarded table')
      }
      return loop.write(write)
    },
    stop: () => loop.stop(),
  }
}
