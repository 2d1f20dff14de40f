import { ErrorCode, throwIfFailed } from '@/prisma-free-state/kafkajs/error-codes'
import type { FetchAnswer, FetchRequest } from '@/prisma-free-state/kafkajs/fetch'
import { Budget, MIB } from './budget'
import { PartitionScan } from './partition-scan'
import type { RecordPage, RecordQuery, TopicRecord } from './types'

/** A page ends early once its records hold this much. */
const PAGE_BYTES = 8 * MIB

/** What a query's ranges come to in the logs, and a way to fetch from them. */
export interface Located extends Pick<RecordPage, 'missing' | 'denied' | 'partitionCounts' | 'partitionsLeftOut'> {
  spans: RecordPage['covered']
  /** Gives one list of answers for each broker that was asked. */
  fetch(requests: FetchRequest[]): Promise<FetchAnswer[][]>
}

const bytesOf = ({ key, value, headers }: TopicRecord): number =>
  headers.reduce(
    (sum, header) => sum + header.name.length + (header.value?.length ?? 0),
    (key?.length ?? 0) + (value?.length ?? 0),
  )

/** Merges the partitions by timestamp. A partition is fetched only when the merge has used up what it gave. */
export async function readPage({ spans, fetch, ...found }: Located, query: RecordQuery): Promise<RecordPage> {
  const filled = spans.filter(({ from, to }) => from < to).length
  const all = spans.map(({ start, end, ...span }) => ({
    start,
    end,
    scan: new PartitionScan(span, query, filled || 1),
  }))
  const scans = new Map(all.map(({ scan }) => [`${scan.span.topic}/${scan.span.partition}`, scan]))
  const [budget, denied, records] = [new Budget(), new Set(found.denied), [] as TopicRecord[]]
  const sign = query.take === 'first' ? 1 : -1
  let [bytes, complete] = [0, true]

  function accept(answers: FetchAnswer[]): void {
    const fetched = answers.reduce((sum, { batches }) => sum + batches.length, 0)
    for (const answer of answers) {
      if (answer.errorCode === ErrorCode.topicDenied) denied.add(answer.topic)
      else throwIfFailed(answer.errorCode)
      const scan = scans.get(`${answer.topic}/${answer.partition}`)!
      // A broker always gives the first batch that it finds, however large.
      if (!answer.errorCode) scan.accept(answer, budget, fetched === 0 && answer.highWatermark >= scan.span.to)
    }
    budget.spend(fetched)
  }

  while (records.length < query.limit && bytes < PAGE_BYTES) {
    const waiting = [...scans.values()].filter((scan) => scan.needsFetch && !denied.has(scan.span.topic))
    if (waiting.length > 0 && !budget.spent) {
      for (const answers of await fetch(waiting.map(({ request }) => request))) accept(answers)
      continue
    }
    complete &&= waiting.length === 0
    let next: TopicRecord[] | undefined
    for (const { queue } of scans.values()) {
      if (queue[0] && (!next || sign * (queue[0].timestamp - next[0]!.timestamp) < 0)) next = queue
    }
    if (!next) break
    bytes += bytesOf(next[0]!)
    records.push(next.shift()!)
  }

  const covered = all.map(({ start, end, scan }) => ({ ...scan.covered, start, end }))
  const skipped = all.flatMap(({ scan }) => scan.skipped)
  return { ...found, records, covered, skipped, denied: [...denied], complete }
}
