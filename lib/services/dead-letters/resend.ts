import type { DeadLetterEntry } from '@/lib/adapters/dead-letters/entry'
import { isMarked, rangesOf, type TopicRanges } from '@/lib/adapters/dead-letters/marks'
import type { Letter } from '@/lib/adapters/dead-letters/tally'
import type { Resend } from '@/lib/adapters/records/run'
import { groupBy } from '@/lib/base/group-by'
import { Problem, refuseIf } from '@/lib/base/problem'
import { counted, figure } from '@/lib/base/text'
import type { ResendPreview } from '@/lib/contract/schemas/runs'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { MAX_RESENT_BYTES } from '@/lib/domain/runs/resend'
import { resendRefusal } from '@/lib/domain/runs/support'
import type { App } from '@/lib/services/app'
import { readAclAdvice, topicRefusal } from '@/lib/services/records/access'
import { limitReads } from '@/lib/services/records/limits'
import { orderRun, requireRunnable, runNeedsReview, type Ordered } from '@/lib/services/runs/order'
import { change, type Current } from '@/lib/services/write/commit'
import { isSubscribed } from './content-access'
import { warnOfNewerRecords } from './newer-records'
import { lettersNamed } from './positions'
import { requireSink, requireTally } from './sink'

export interface ResendSelection {
  ids?: string[]
  cause?: string
  /** Only what lies at these offsets, which is what a reviewer was shown. */
  within?: TopicRanges
}

/** Completes "It is left out, because". */
function obstacleOf(sink: Connector, { latest, progress }: Letter): string | undefined {
  if (!latest.origin) return 'no error header names the topic that it came from'
  if (!isSubscribed(sink, latest.origin)) return 'the sink does not read the topic that it came from'
  if (progress === 'waiting') return 'the sink tries it again itself when it restarts'
  return latest.bytes > MAX_RESENT_BYTES
    ? `it has more than ${figure(MAX_RESENT_BYTES)} bytes. The download has it`
    : undefined
}

/** The dead letters to resend, or a refusal. */
export async function planResend(
  app: App,
  caller: Caller,
  current: Current,
  { ids, cause, within }: ResendSelection,
): Promise<{ order: Resend; entries: DeadLetterEntry[]; warnings: string[] }> {
  const { config } = requireRunnable(app, caller, current)
  const sink = requireSink(app, current.connectorKey)
  const unsafe = resendRefusal(config)
  refuseIf('conflict', unsafe && `${unsafe} Download the dead letters instead.`)
  const { index, bounds, letters: all, unread } = await requireTally(app, sink, { toAct: true })
  if (!index.readable) throw new Problem('conflict', readAclAdvice(index.topic))

  // A mark counts only on a copy with the present cause. The first of those keeps the order in which they failed.
  const entryOf = ({ copies, latest }: Letter): DeadLetterEntry => copies.find((copy) => copy.cause === latest.cause)!
  const named = (ids ? lettersNamed(all, ids) : all).filter(
    (letter) =>
      (cause ?? letter.latest.cause) === letter.latest.cause &&
      (!within || letter.copies.some((copy) => isMarked(within, copy))),
  )
  const obstacles = groupBy(
    named.filter(({ dealtWith }) => ids ?? !dealtWith),
    (letter) => (letter.dealtWith ? 'it is dealt with. Take its mark away to send it again' : obstacleOf(sink, letter)),
  )
  const letters = obstacles.get(undefined) ?? []
  const leftOut = [...obstacles].flatMap(([why, { length }]) =>
    why ? `${counted(length, 'dead letter')} ${length === 1 ? 'is' : 'are each'} left out, because ${why}.` : [],
  )
  if (letters.length === 0) throw new Problem('conflict', ['There is nothing to resend.', ...leftOut].join(' '))

  const entries = letters.map(entryOf)
  const topics = [...new Set(entries.map(({ origin }) => origin!.topic))]
  for (const topic of [index.topic, ...topics]) refuseIf('forbidden', topicRefusal(app, caller, sink, topic))
  const passed = letters.filter(({ progress }) => progress === 'passed').length
  const warnings = [
    ...leftOut,
    ...(passed > 0
      ? [`The sink has moved past ${figure(passed)} of them. If it delivered those, they arrive twice.`]
      : []),
    ...(!ids && unread.open > 0
      ? ['Only the newest part of the dead-letter topic is resent. The download has all of it.']
      : []),
  ]
  const ranges = [...rangesOf(entries)].map(([partition, own]) => ({ partition, ranges: own }))
  return {
    order: { kind: 'resend', deadLetterTopic: index.topic, topicId: bounds.id, letters: ranges, topics },
    entries,
    warnings,
  }
}

export function resendDeadLetters(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { dryRun, comment, ...selection }: ResendSelection & { dryRun?: boolean; comment?: string },
): Promise<ResendPreview & (Ordered | { run: null; request?: undefined })> {
  return change(app, connectorKey, async (current) => {
    const { order, entries, warnings } = await planResend(app, caller, current, selection)
    const store = app.storeOf(current.cluster.settings.kafka)
    const newer = await limitReads(app, caller, () => warnOfNewerRecords(store, order.deadLetterTopic, entries))
    const preview = {
      count: entries.length,
      warnings: [...newer, ...warnings],
      needsReview: runNeedsReview(caller, current),
    }
    return { ...preview, ...(dryRun ? { run: null } : await orderRun(app, caller, current, order, comment)) }
  })
}
