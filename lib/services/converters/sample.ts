import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { within } from '@/lib/base/time'
import { distinct, encodingOf, type Encoding, type TopicContents } from '@/lib/domain/catalog/converters/contents'
import type { RecordPart } from '@/lib/domain/payloads/payload'
import { readAclAdvice } from '@/lib/services/records/access'
import type { TopicRecord } from '@/prisma-free-state/types'

const RECORDS_AT_EACH_END = 25
/** A form asks again whenever the typing pauses. */
const FRESH_MS = 5000
/** An empty topic is cheap to read again, and may get its first record at any moment. */
const EMPTY_FRESH_MS = 500
const MAX_WAITING = 100
const NO_ANSWER = 'Its records could not be read in time.'

/** Only formats are kept, and no content. `read` is false if there was no record to go by. */
export type Sample = Pick<TopicContents, RecordPart | 'note'> & { read: boolean }

export const unread = (note: string): Sample => ({ key: [], value: [], read: false, note })

async function formatsOf(
  { decoder }: ClusterRuntime,
  records: TopicRecord[],
  part: RecordPart,
): Promise<{ encodings: Encoding[]; problem?: string }> {
  // A payload that was cut cannot be decoded, and an empty one says nothing.
  const whole = records.filter((record) => record[part]?.length && record[part].length === record[`${part}Size`])
  const payloads = await Promise.all(
    whole.map((record) => {
      const headers = Object.fromEntries(record.headers.map(({ name, value }) => [name, value]))
      return decoder.decode(record[part]!, headers, part)
    }),
  )
  const encodings = distinct(payloads.map((payload) => encodingOf(payload, part)))
  // Among integers, one may look like text, or like a record of some schema.
  const integers =
    encodings.includes('bytes') && [4, 8].some((size) => whole.every((each) => each[part]!.length === size))
  if (integers) return { encodings: ['bytes'] }
  const problem = payloads.find((each) => each.format === 'bytes' && each.problem)?.problem
  return { encodings, problem: encodings.includes('registry') ? problem : undefined }
}

async function readSample(app: Runtime, cluster: ClusterRuntime, topic: string): Promise<Sample> {
  const store = app.storeOf(cluster.settings.kafka)
  const read = (take: 'first' | 'last') => store.readRecords({ ranges: [{ topic }], take, limit: RECORDS_AT_EACH_END })
  const oldest = await read('first')
  if (oldest.denied.length > 0) return unread(readAclAdvice(topic))
  if (oldest.missing.length > 0) return unread('It does not exist yet.')
  const hasMore = oldest.covered.some(({ to, end }) => to < end)
  const records = [...oldest.records, ...(hasMore ? (await read('last')).records : [])]
  if (records.length === 0) return unread(hasMore || oldest.skipped.length > 0 ? NO_ANSWER : 'It is empty.')
  const [key, value] = await Promise.all([formatsOf(cluster, records, 'key'), formatsOf(cluster, records, 'value')])
  if (value.encodings.length === 0) return unread('Its first and last values are null, empty or too large to judge.')
  const problem = value.problem ?? key.problem
  return {
    key: key.encodings,
    value: value.encodings,
    read: true,
    note: problem && `A record was not decoded. ${problem}`,
  }
}

function openSampler() {
  // Two at a time leave one of the store's connections to those who look at records.
  return { limit: pLimit(2), recent: new LRUCache<string, { began: number; sample: Promise<Sample> }>({ max: 1000 }) }
}

const samplers = new WeakMap<ClusterRuntime, ReturnType<typeof openSampler>>()

/**
 * The formats at the start and the end of a topic. It never rejects. `ms` counts from the start of the read, which
 * callers share, so a Kafka that hangs delays only the first of them.
 */
export async function sampleTopic(app: Runtime, cluster: ClusterRuntime, topic: string, ms: number): Promise<Sample> {
  if (!samplers.has(cluster)) samplers.set(cluster, openSampler())
  const { limit, recent } = samplers.get(cluster)!
  let entry = recent.get(topic)
  if (!entry) {
    if (limit.pendingCount >= MAX_WAITING) return unread(NO_ANSWER)
    const sample = limit(() => readSample(app, cluster, topic)).catch(() => unread(NO_ANSWER))
    recent.set(topic, (entry = { began: performance.now(), sample }))
    void sample.then(({ read, note }) => {
      recent.set(topic, { began: 0, sample }, { ttl: read || note === NO_ANSWER ? FRESH_MS : EMPTY_FRESH_MS })
    })
  }
  return (await within(entry.sample, entry.began + ms - performance.now())) ?? unread(NO_ANSWER)
}
