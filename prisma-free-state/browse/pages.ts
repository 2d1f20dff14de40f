import { unavailable } from '@/prisma-free-state/errors'
import type { RecordBrowser, RecordQuery, RecordRange, TopicRecord } from './types'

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
    if (page.denied.length > 0) throw unavailable(`Kafka's ACLs deny reading ${topic}`)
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
