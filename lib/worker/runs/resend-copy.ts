import { errorHeadersOf, timestampOf } from '@/lib/adapters/dead-letters/entry'
import { SCRATCH_TOPIC } from '@/lib/adapters/runs/scratch'
import { ERROR_HEADER } from '@/lib/domain/dead-letters/failure'
import { includes } from '@/lib/domain/dead-letters/offset-ranges'
import { LETTER_HEADER, letterHeaderValue, MARKER_HEADER, MAX_RESENT_BYTES } from '@/lib/domain/runs/resend'
import { RUN_HEADER, topicHeader } from '@/lib/domain/runs/run-config'
import { pagesOf } from '@/prisma-free-state/browse/pages'
import type { NewRecord, TopicRecord } from '@/prisma-free-state/types'
import type { RunContext } from './context'

export const ownHeaders = ({ headers }: TopicRecord): NewRecord['headers'] =>
  headers.filter(({ name }) => !name.startsWith(ERROR_HEADER) && !name.startsWith(RUN_HEADER))

const sizeOf = (record: TopicRecord): number =>
  ownHeaders(record).reduce(
    (sum, { name, value }) => sum + name.length + (value?.length ?? 0),
    record.keySize + record.valueSize,
  )

const marker = (value: 'first' | 'last'): NewRecord => ({
  timestamp: Date.now(),
  key: null,
  value: null,
  headers: [{ name: MARKER_HEADER, value }],
})

async function isSameTopic({ store, run }: RunContext<'resend'>): Promise<boolean> {
  const reader = store.offsetReader()
  const states = await reader.describe([run.deadLetterTopic]).finally(() => reader.stop())
  return states.get(run.deadLetterTopic)?.id === run.topicId
}

/** The dead letters that the run names, as far as retention has kept them, a page at a time. */
export async function* lettersOf({ store, run }: RunContext<'resend'>): AsyncGenerator<TopicRecord[]> {
  for (const { partition, ranges } of run.letters) {
    const range = { topic: run.deadLetterTopic, partition, from: ranges[0]![0], to: ranges.at(-1)![1] }
    for await (const page of pagesOf(store, range)) yield page.filter(({ offset }) => includes(ranges, offset))
  }
}

/** Fills the run's input. Resolves to the reason if it cannot, in which case nothing has been sent. */
export async function copyLetters(context: RunContext<'resend'>): Promise<string | undefined> {
  const { store, run, names } = context
  if (!(await isSameTopic(context))) return 'The dead-letter topic has been created anew since.'
  const created = await Promise.all([names.input, names.output].map((topic) => store.createTopic(topic, SCRATCH_TOPIC)))
  if (created.includes(false)) return 'The worker was interrupted while it copied the dead letters.'

  const append = (records: NewRecord[]): Promise<void> =>
    store.appendRecords({ topic: names.input, partition: 0 }, records)
  await append([marker('first')])
  for await (const page of lettersOf(context)) {
    const copies = page.flatMap((record): NewRecord | [] => {
      const topic = run.topics.indexOf(errorHeadersOf(record).origin?.topic ?? '')
      const steering = [
        { name: topicHeader(topic), value: null },
        { name: LETTER_HEADER, value: letterHeaderValue(`${record.partition}-${record.offset}`) },
      ]
      return topic < 0 || sizeOf(record) > MAX_RESENT_BYTES
        ? []
        : { ...record, timestamp: timestampOf(record), headers: [...ownHeaders(record), ...steering] }
    })
    await append(copies)
  }
  await append([marker('last')])
}
