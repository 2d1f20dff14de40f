import { errorHeadersOf, type DeadLetterEntry } from '@/lib/adapters/dead-letters/entry'
import type { Letter } from '@/lib/adapters/dead-letters/tally'
import type { TopicIndex } from '@/lib/adapters/dead-letters/topic-index'
import { iso } from '@/lib/base/time'
import type { DeadLetter } from '@/lib/contract/schemas/dead-letters'
import type { RecordView } from '@/lib/contract/schemas/records'
import type { Caller } from '@/lib/domain/access/caller'
import type { Connector } from '@/lib/domain/connector/view'
import { ERROR_HEADER, failedAt, failureMessage } from '@/lib/domain/dead-letters/failure'
import { shortenTrace } from '@/lib/domain/failures/trace'
import { clusterOf, type App } from '@/lib/services/app'
import { auditLook } from '@/lib/services/records/audit'
import { limitReads } from '@/lib/services/records/limits'
import { recordViews } from '@/lib/services/records/view'
import type { RecordBrowser, TopicRecord } from '@/prisma-free-state/types'
import { refusalsOf, scrubberOf, topicsOf } from './content-access'
import { idOf, positionId } from './positions'

const MAX_TRACE = 16_000
/** Records that lie this close together are fetched in one read. */
const MAX_GAP = 20
const READ_MS = 10_000
const READ_BYTES = 32 * 1024 * 1024
const NOT_READ = 'The record was not read: it has just left the topic, or this page is too large. Ask for fewer.'

/** By position, as many of these records as the time and the bytes allow, the earlier entries first. */
async function fetchRecords(
  browser: RecordBrowser,
  index: TopicIndex,
  entries: DeadLetterEntry[],
): Promise<Map<string, TopicRecord>> {
  const wanted = new Map(entries.map((entry) => [positionId(entry), entry]))
  const found = new Map<string, TopicRecord>()
  const deadline = Date.now() + READ_MS
  let bytes = 0
  for (const { partition, offset } of wanted.values()) {
    if (Date.now() > deadline || bytes > READ_BYTES) break
    let from = offset
    for (let at = offset; from - at <= MAX_GAP; at--) if (wanted.has(positionId({ partition, offset: at }))) from = at
    const ranges = [{ topic: index.topic, partition, from, to: offset + 1 }]
    for (const record of (await browser.readRecords({ ranges, take: 'last', limit: offset + 1 - from })).records) {
      const [id, read] = [positionId(record), index.entryOf(record)]
      const entry = wanted.get(id)
      // The right to see it was judged by the entry, and the topic may have been created anew since.
      if (entry?.identity !== read.identity || entry.connector !== read.connector) continue
      wanted.delete(id)
      found.set(id, record)
      bytes += (record.key?.length ?? 0) + (record.value?.length ?? 0)
    }
  }
  return found
}

const withoutErrorHeaders = (record: TopicRecord): TopicRecord => ({
  ...record,
  headers: record.headers.filter(({ name }) => !name.startsWith(ERROR_HEADER)),
})

function contentOf(record: TopicRecord, view: RecordView, scrub: (text: string) => string): Partial<DeadLetter> {
  const { key, value, keyFormat, format, headers, cut } = view
  const shortened = cut.length > 0 && `Cut short here: ${cut.join(', ')}. The download has all of it.`
  const problem = [view.keyProblem, view.problem, shortened].filter(Boolean).join(' ') || null
  // Scrubbing comes first: a secret that has been cut would not be found.
  const trace = scrub(errorHeadersOf(record).trace ?? '')
  const failure = trace && { message: failureMessage(trace), trace: shortenTrace(trace, MAX_TRACE) }
  return { key, value, keyFormat, format, headers, problem, ...failure }
}

/** Dead letters as this caller may see them. Any content is read from Kafka now, and the look is audited first. */
export async function viewLetters(
  app: App,
  caller: Caller,
  sink: Connector,
  index: TopicIndex,
  letters: Letter[],
): Promise<Map<Letter, DeadLetter>> {
  const cluster = clusterOf(app, sink.cluster)
  const [refusalOf, subscribed] = [refusalsOf(app, caller, sink, index.topic), new Set(topicsOf(app, sink))]
  const views = new Map(
    letters.map((letter): [Letter, DeadLetter] => {
      const { latest, copies, dealtWith, progress } = letter
      const { origin, stage, kind, hint, cause, task, timestamp, outage } = latest
      const view: DeadLetter = {
        id: idOf(letter),
        ...(origin ?? { topic: null, partition: null, offset: null }),
        subscribed: origin !== null && subscribed.has(origin.topic),
        timestamp: timestamp >= 0 && !Number.isNaN(new Date(timestamp).getTime()) ? iso(timestamp) : null,
        ...{ stage, failedAt: failedAt(latest, sink.config), kind, message: kind, hint, cause },
        ...{ task, attempts: copies.length, progress, dealtWith, outage, withheld: refusalOf(latest) },
        ...{ key: null, value: null, keyFormat: null, format: null, headers: [], problem: null, trace: null },
      }
      return [letter, view]
    }),
  )
  const allowed = [...views.keys()].filter((letter) => !views.get(letter)!.withheld)
  if (allowed.length === 0) return views

  await auditLook(app, caller, sink, [index.topic], 'view-dead-letters')
  const scrub = await scrubberOf(app, sink)
  await limitReads(app, caller, async () => {
    const entries = allowed.map(({ latest }) => latest)
    const records = [...(await fetchRecords(app.storeOf(cluster.settings.kafka), index, entries)).values()]
    const decoded = await recordViews(cluster, records.map(withoutErrorHeaders))
    const contents = new Map(records.map((record, at) => [positionId(record), contentOf(record, decoded[at]!, scrub)]))
    for (const letter of allowed)
      Object.assign(views.get(letter)!, contents.get(positionId(letter.latest)) ?? { withheld: NOT_READ })
  })
  return views
}
