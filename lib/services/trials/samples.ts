import { invalid } from '@/lib/base/problem'
import { counted, figure } from '@/lib/base/text'
import { TRIAL_RECORDS, type Pasted } from '@/lib/contract/schemas/trial'
import { TOPIC_NAME } from '@/lib/domain/connector/names'
import { clusterOf } from '@/lib/services/app'
import { readAclAdvice, recordsOff, topicRefusal } from '@/lib/services/records/access'
import { limitReads } from '@/lib/services/records/limits'
import { connectorTopics } from '@/lib/services/records/topics'
import type { TopicRecord } from '@/prisma-free-state/types'
import type { TrialScope } from './scope'

/** A copy's dead letter holds the record three times, and has to fit into Kafka's megabyte. */
const MAX_SAMPLE_BYTES = 200_000
/** Of all copies together. */
const MAX_INPUT_BYTES = 8_000_000
const MAX_TOPICS = 100

export interface Samples {
  records: TopicRecord[]
  notes: string[]
}

const sizeOf = ({ keySize, valueSize, headers }: TopicRecord): number =>
  headers.reduce((sum, { name, value }) => sum + name.length + (value?.length ?? 0), keySize + valueSize)

function fitting(records: TopicRecord[], copies: number): TopicRecord[] {
  let room = MAX_INPUT_BYTES / copies
  return records.filter(
    (record) => !record.headersCut && sizeOf(record) <= MAX_SAMPLE_BYTES && (room -= sizeOf(record)) >= 0,
  )
}

function pastedSamples(pasted: Pasted, topic: string, copies: number): Samples {
  const records = pasted.map((each, offset): TopicRecord => {
    const [key, value] = [each.key, each.value].map((text) => (typeof text === 'string' ? Buffer.from(text) : null))
    const headers = Object.entries(each.headers ?? {}).map(([name, text]) => ({ name, value: Buffer.from(text) }))
    const sizes = { keySize: key?.length ?? 0, valueSize: value?.length ?? 0, headersCut: false }
    return { topic, partition: 0, offset, timestamp: Date.now(), key: key!, value: value!, headers, ...sizes }
  })
  if (fitting(records, copies).length === records.length) return { records, notes: [] }
  const message = `A record may have ${figure(MAX_SAMPLE_BYTES)} bytes, and with this chain all together ${figure(Math.floor(MAX_INPUT_BYTES / copies))}.`
  throw invalid([{ key: 'records', message }])
}

/**
 * The records that the sink would read next, and its topics' newest. A new sink starts at the oldest record, and one old
 * record is enough to stop it.
 */
export function chooseSamples(scope: TrialScope, copies: number, pasted?: Pasted): Promise<Samples> {
  const { app, caller, connector, config } = scope
  return limitReads(app, caller, async () => {
    const { topics: all, store } = await connectorTopics(app, { ...connector, config })
    const topics = all.filter((topic) => TOPIC_NAME.test(topic)).slice(0, MAX_TOPICS)
    if (pasted) return pastedSamples(pasted, topics[0] ?? 'pasted', copies)
    const off = recordsOff(clusterOf(app, connector.cluster))
    if (off) return { records: [], notes: [off] }

    const refusals = topics.map((topic) => topicRefusal(app, caller, connector, topic))
    const whole = topics.filter((_, at) => !refusals[at]).map((topic) => ({ topic }))
    const committed = (app.lag.of(connector.cluster, connector.name)?.partitions ?? []).flatMap(
      ({ topic, partition, committed: from }) =>
        from !== null && whole.some((each) => each.topic === topic) ? { topic, partition, from } : [],
    )
    const size = { maxFieldBytes: MAX_SAMPLE_BYTES }
    const [next, newest] = await Promise.all([
      store().readRecords({ ranges: [...committed, ...whole], take: 'first', limit: TRIAL_RECORDS / 2, ...size }),
      store().readRecords({ ranges: whole, take: 'last', limit: TRIAL_RECORDS, ...size }),
    ])
    const distinct = new Map(
      [...next.records, ...newest.records].map((record) => [
        `${record.topic}/${record.partition}/${record.offset}`,
        record,
      ]),
    )
    const found = [...distinct.values()].slice(0, TRIAL_RECORDS)
    const records = fitting(found, copies).sort(
      (a, b) => a.topic.localeCompare(b.topic) || a.partition - b.partition || a.offset - b.offset,
    )
    const notes = [
      ...refusals.flatMap((refusal) => refusal ?? []),
      ...newest.denied.map(readAclAdvice),
      ...newest.missing.map((topic) => `The topic ${topic} does not exist.`),
      ...(found.length > records.length
        ? [`Left out for their size: ${counted(found.length - records.length, 'record')}.`]
        : []),
    ]
    return { records, notes: notes.slice(0, 5) }
  })
}
