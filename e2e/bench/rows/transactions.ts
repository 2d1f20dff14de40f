import { type Row, storeOptions } from '@/e2e/bench/bench'
import { compareReplay, NAMES, newRegistry } from '@/e2e/bench/cold-replay'
import { range } from '@/e2e/bench/measure'
import { Pen } from '@/prisma-free-state/writing/pen'

/** One alone would take minutes to fill the topic. */
const WRITERS = 32

export const transactions: Row = async (bench) => {
  const { topic, revisions } = await newRegistry(bench)
  const messages = revisions().values()
  await Promise.all(
    range(WRITERS).map(async (index) => {
      const pen = new Pen(storeOptions(bench.stack.brokers), `${topic}.${index}`)
      try {
        for (const message of messages) {
          await pen.begin()
          await pen.send([message])
          await pen.end('commit')
        }
      } finally {
        pen.close()
      }
    }),
  )
  const work = 'Cold replay of 10,000 records, one transaction each, median of 7'
  return compareReplay(bench, topic, { work, records: NAMES, limit: 6 })
}
