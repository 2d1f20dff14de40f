import { Readable } from 'node:stream'
import { timestampOf, type DeadLetterEntry } from '@/lib/adapters/dead-letters/entry'
import { isMarked } from '@/lib/adapters/dead-letters/marks'
import type { Tally } from '@/lib/adapters/dead-letters/tally'
import { Problem, refuseIf } from '@/lib/base/problem'
import { escapeUnsafe } from '@/lib/base/text'
import type { DeadLetterFilter } from '@/lib/contract/schemas/dead-letters'
import type { Caller } from '@/lib/domain/access/caller'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { ERROR_HEADER, failedAt } from '@/lib/domain/dead-letters/failure'
import { clusterOf, type App } from '@/lib/services/app'
import { contentRefusal, readAclAdvice } from '@/lib/services/records/access'
import { auditLook } from '@/lib/services/records/audit'
import { limitReads } from '@/lib/services/records/limits'
import type { RecordPage, TopicRecord } from '@/prisma-free-state/types'
import { refusalsOf, scrubberOf } from './content-access'
import { hasStatus } from './list'
import { byId, idOf, positionId } from './positions'
import { requireSink, requireTally } from './sink'

const PAGE = 500

/** Every record that the topic held when the download began, whether or not the index reaches that far back. */
async function* pagesOf(app: App, caller: Caller, sink: Connector, { index }: Tally): AsyncGenerator<RecordPage> {
  const { topic, bounds } = index
  const store = app.storeOf(clusterOf(app, sink.cluster).settings.kafka)
  for (const { partition, start, end } of bounds!.partitions) {
    for (let from = start; from < end;) {
      const ranges = [{ topic, partition, from, to: end }]
      const page = await limitReads(app, caller, () =>
        store.readRecords({ ranges, take: 'first', limit: PAGE, whole: true }),
      )
      yield page
      const [covered] = page.covered
      if (covered && covered.to >= covered.end) break
      if (!covered || covered.to <= from)
        throw new Problem('unavailable', `Kafka stopped giving the records of ${topic}.`)
      from = covered.to
    }
  }
}

/** One line of JSON for each dead letter. What cannot be given whole has a line with `withheld`, and no content. */
export async function downloadDeadLetters(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  filter: DeadLetterFilter,
): Promise<ReadableStream<Uint8Array>> {
  const sink = requireSink(app, connectorKey)
  refuseIf('forbidden', contentRefusal(app, caller, sink, deadLetterTopicOf(sink.config) || undefined))
  const tally = await requireTally(app, sink)
  const { index, marks, ownsUnnamed } = tally
  if (!index.readable) throw new Problem('conflict', readAclAdvice(index.topic))
  await auditLook(app, caller, sink, [index.topic], 'download-dead-letters')
  const [letters, refusalOf] = [byId(tally.letters), refusalsOf(app, caller, sink, index.topic)]
  const scrub = await scrubberOf(app, sink)

  function headerOf({ name, value }: TopicRecord['headers'][number]): object {
    const text = value && name.startsWith(`${ERROR_HEADER}exception.`) ? value.toString() : ''
    const hidden = scrub(text)
    return { name, value: (hidden === text ? value : Buffer.from(hidden))?.toString('base64') ?? null }
  }
  function lineOf(record: TopicRecord, entry: DeadLetterEntry): object | undefined {
    const { connector, origin, stage, kind, cause } = entry
    const letter = letters.get(positionId(entry))
    const dealtWith = letter?.dealtWith ?? isMarked(marks, entry)
    const isOwn = connector === null ? ownsUnnamed : connector === sink.name
    const isRepeat = letter && positionId(letter.latest) !== positionId(entry)
    if (!isOwn || isRepeat || !hasStatus(dealtWith, filter) || (filter.cause ?? cause) !== cause) return undefined
    const facts = {
      id: letter ? idOf(letter) : positionId(entry),
      ...(origin ?? { topic: null, partition: null, offset: null }),
      timestamp: timestampOf(record),
      ...{ stage, failedAt: failedAt(entry, sink.config), kind, cause, dealtWith },
    }
    const withheld = refusalOf(entry)
    if (withheld) return { ...facts, withheld }
    const [key, value] = [record.key, record.value].map((bytes) => bytes?.toString('base64') ?? null)
    return { ...facts, key, value, headers: record.headers.map(headerOf) }
  }

  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const { records, skipped } of pagesOf(app, caller, sink, tally)) {
      const lines = [
        ...records.flatMap((record) => lineOf(record, index.entryOf(record)) ?? []),
        ...skipped.map(({ partition, from, to, reason }) => ({
          id: positionId({ partition, offset: from }),
          withheld: `The batch from here up to offset ${to} is ${reason.replace('-', ' ')}.`,
        })),
      ]
      yield Buffer.from(lines.map((line) => `${escapeUnsafe(JSON.stringify(line))}\n`).join(''))
    }
  }
  return Readable.toWeb(Readable.from(chunks(), { objectMode: false })) as ReadableStream<Uint8Array>
}
