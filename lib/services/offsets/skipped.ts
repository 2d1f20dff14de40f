import { asDeadLetter } from '@/lib/adapters/dead-letters/entry'
import { deadLetterProblem } from '@/lib/adapters/dead-letters/sinks'
import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import type { OffsetPlan } from '@/lib/adapters/records/offsets'
import { readsRecords } from '@/lib/adapters/settings/schema'
import { notAttempted, refuseIf } from '@/lib/base/problem'
import { figure } from '@/lib/base/text'
import type { Caller } from '@/lib/domain/access/caller'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import type { Connector } from '@/lib/domain/connector/view'
import { SKIPPED_STAGE } from '@/lib/domain/dead-letters/failure'
import { sinkOffset, type Skipped } from '@/lib/domain/offsets/offsets'
import { clusterOf, type App } from '@/lib/services/app'
import { topicRefusal } from '@/lib/services/records/access'
import { limitReads } from '@/lib/services/records/limits'
import { pagesOf } from '@/prisma-free-state/browse/pages'
import { isStoreError } from '@/prisma-free-state/errors'
import type { OffsetSpan, Store } from '@/prisma-free-state/types'
import { hasOwnBrokers, readRanges } from './ranges'

/** The records that a change of a sink's offsets passes over. */

/** As many as the list of dead letters reaches back. */
const MAX_KEPT = 10_000
const SKIPPED = { stage: SKIPPED_STAGE, 'exception.message': "The sink's offset was moved past it." }

const storeOf = (app: App, { cluster }: Connector): Store => app.storeOf(clusterOf(app, cluster).settings.kafka)

async function spansOf(app: App, sink: Connector, { kind, before, changes }: OffsetPlan): Promise<OffsetSpan[]> {
  if (kind !== 'sink') return []
  const { ranges } = await readRanges(app, sink, changes)
  const { fromStart } = subscriptionOf(sink.name, sink.config)
  const commits = before.flatMap((each) => sinkOffset(each) ?? [])
  return changes.flatMap((change) => {
    const { topic, partition, offset } = sinkOffset(change)!
    const range = ranges.find((each) => each.topic === topic && String(each.partition) === partition)
    const unset = (fromStart ? range?.start : range?.end) ?? undefined
    const was = commits.find((each) => each.topic === topic && each.partition === partition)?.offset
    const [from, to] = [Math.max(Number(was ?? unset), range?.start ?? 0), Number(offset ?? unset)]
    return from < to ? { topic, partition: Number(partition), from, to } : []
  })
}

const sizeOf = (spans: OffsetSpan[]): number => spans.reduce((sum, { from, to }) => sum + to - from, 0)

function keepRefusalOf(app: App, caller: Caller, sink: Connector, spans: OffsetSpan[]): string | null {
  if (hasOwnBrokers(sink)) return 'The sink reads from brokers of its own, which Patchbay cannot read.'
  if (sizeOf(spans) > MAX_KEPT) return `At most ${figure(MAX_KEPT)} records can be kept as dead letters.`
  const topics = [deadLetterTopicOf(sink.config), ...spans.map(({ topic }) => topic)]
  return (
    deadLetterProblem(sink.config) ??
    topics.map((topic) => topicRefusal(app, caller, sink, topic)).find(Boolean) ??
    null
  )
}

/** Compaction and transactions leave offsets without a record, so only reading them gives the exact number. */
async function countRecords(store: Store, spans: OffsetSpan[]): Promise<number> {
  let count = 0
  for (const span of spans) for await (const page of pagesOf(store, span, { maxFieldBytes: 0 })) count += page.length
  return count
}

/** Null if the plan moves no offset forward. */
export async function describeSkipped(
  app: App,
  caller: Caller,
  sink: Connector,
  plan: OffsetPlan,
): Promise<Skipped | null> {
  const spans = await spansOf(app, sink, plan)
  if (spans.length === 0) return null
  const reads = readsRecords(clusterOf(app, sink.cluster).settings) && !hasOwnBrokers(sink) && sizeOf(spans) <= MAX_KEPT
  const count = (): Promise<number | undefined> =>
    countRecords(storeOf(app, sink), spans).catch((error: unknown) =>
      isStoreError(error) ? undefined : Promise.reject(error),
    )
  const exact = reads ? await limitReads(app, caller, count) : undefined
  return exact === 0
    ? null
    : {
        count: exact ?? sizeOf(spans),
        upperBound: exact === undefined,
        keepRefusal: keepRefusalOf(app, caller, sink, spans),
      }
}

/** Copies the records to the dead-letter topic. Call it before the offsets move: a second copy of a record counts as one. */
export async function keepSkipped(app: App, caller: Caller, sink: Connector, plan: OffsetPlan): Promise<void> {
  const [store, spans] = [storeOf(app, sink), await spansOf(app, sink, plan)]
  refuseIf('conflict', keepRefusalOf(app, caller, sink, spans))
  if (spans.length === 0)
    throw notAttempted('Kafka did not say where the partitions start and end, so nothing was changed.')
  const to = { topic: deadLetterTopicOf(sink.config), partition: 0 }
  try {
    for (const span of spans)
      for await (const page of pagesOf(store, span))
        await store.appendRecords(
          to,
          page.map((record) => asDeadLetter(sink.name, record, SKIPPED)),
        )
  } catch (error) {
    throw isStoreError(error)
      ? notAttempted(`The offsets were not changed, since the records could not be kept. ${error.message}.`)
      : error
  }
}
