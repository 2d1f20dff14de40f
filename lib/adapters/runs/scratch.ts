import type { Settings } from '@/lib/adapters/settings/schema'
import { runPrefix } from '@/lib/domain/connector/names'
import { runNames, type RunNames } from '@/lib/domain/runs/run-config'
import { unavailable } from '@/prisma-free-state/errors'
import type { NewTopic, RecordBrowser, RecordQuery, RecordRange, TopicRecord } from '@/prisma-free-state/types'

export const namesOf = ({ kafka }: Settings, { cluster, id }: { cluster: string; id: string }): RunNames =>
  runNames(kafka.topicPrefix, cluster, id)

/** The run of this installation and cluster that a connector or a topic belongs to, if any. */
export function runIdOf({ kafka }: Settings, cluster: string, name: string): string | undefined {
  const start = `${runPrefix(kafka.topicPrefix)}${cluster}.`
  return name.startsWith(start) ? /^([0-9a-f]{20})(\.in|\.out)?$/.exec(name.slice(start.length))?.[1] : undefined
}

/** Copies keep their records' timestamps, by which retention would remove old ones in the middle of a run. */
export const SCRATCH_TOPIC: NewTopic = {
  partitions: 1,
  configs: { 'cleanup.policy': 'delete', 'retention.ms': '-1', 'message.timestamp.type': 'CreateTime' },
}

const PAGE = 500

/** Every record of one partition's range that is there now, a page at a time. It throws rather than leave one out. */
export async function* pagesOf(
  browser: RecordBrowser,
  range: RecordRange & { partition: number },
  size: Pick<RecordQuery, 'whole' | 'maxFieldBytes'> = { whole: true },
): AsyncGenerator<TopicRecord[]> {
  const { topic } = range
  for (let { from = 0, to } = range; ;) {
    const page = await browser.readRecords({ ranges: [{ ...range, from, to }], take: 'first', limit: PAGE, ...size })
    if (page.denied.length > 0) throw unavailable(`Kafka's ACLs do not let Patchbay read ${topic}`)
    const [covered] = page.covered
    if (!covered) throw unavailable(`Kafka does not have partition ${range.partition} of ${topic}`)
    if (page.skipped.length > 0)
      throw unavailable(`${topic} holds a batch that is ${page.skipped[0]!.reason.replace('-', ' ')}`)
    yield page.records
    to = Math.min(to ?? Infinity, covered.end)
    if (covered.to >= to) return
    if (covered.to <= from) throw unavailable(`Kafka stopped giving the records of ${topic}`)
    from = covered.to
  }
}

export const headerText = ({ headers }: TopicRecord, wanted: string): string | undefined =>
  headers.findLast(({ name }) => name === wanted)?.value?.toString()
