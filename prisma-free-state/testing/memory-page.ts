import type { RecordPage, RecordQuery, TopicRecord } from '@/prisma-free-state/browse/types'
import type { LogRecord } from '@/prisma-free-state/records'

/** `readRecords` on logs of one partition, whose offsets have no gaps. */
export function readMemoryPage(logs: Map<string, LogRecord[]>, query: RecordQuery): RecordPage {
  const { take, limit, since = -Infinity, whole, maxFieldBytes = whole ? Infinity : 1024 * 1024 } = query
  const topics = [...new Set(query.ranges.map(({ topic }) => topic))]
  const spans = topics.flatMap((topic) => {
    const own = query.ranges.filter((range) => range.topic === topic)
    const range = own.find(({ partition }) => partition === 0) ?? own.find(({ partition }) => partition === undefined)
    const log = logs.get(topic)
    if (!log || !range) return []
    const [end, atTime] = [log.length, log.find(({ timestamp }) => timestamp >= since)?.offset]
    const from = Math.min(end, Math.max(range.from ?? 0, atTime ?? end))
    return { topic, partition: 0, start: 0, end, from, to: Math.max(from, Math.min(end, range.to ?? end)) }
  })
  const toRecord = (topic: string, { key, value, headers, ...position }: LogRecord): TopicRecord => ({
    ...position,
    topic,
    key: key === null ? null : Buffer.from(key).subarray(0, maxFieldBytes),
    value: value && value.subarray(0, maxFieldBytes),
    headers: Object.entries(headers).map(([name, content]) => ({ name, value: content })),
    keySize: Buffer.byteLength(key ?? ''),
    valueSize: value?.length ?? 0,
    headersCut: false,
  })
  const all = spans
    .flatMap(({ topic, from, to }) =>
      logs
        .get(topic)!
        .slice(from, to)
        .map((record) => toRecord(topic, record)),
    )
    .sort((a, b) => (a.topic === b.topic ? a.offset - b.offset : a.timestamp - b.timestamp))
  const records = (take === 'first' ? all : all.reverse()).slice(0, limit)
  const covered = spans.map((span) => {
    const taken = records.filter(({ topic }) => topic === span.topic).length
    return take === 'first' ? { ...span, to: span.from + taken } : { ...span, from: span.to - taken }
  })
  const missing = topics.filter((topic) => !logs.has(topic))
  const partitionCounts = new Map(topics.filter((topic) => logs.has(topic)).map((topic) => [topic, 1]))
  return { records, partitionCounts, covered, skipped: [], missing, denied: [], partitionsLeftOut: 0, complete: true }
}
