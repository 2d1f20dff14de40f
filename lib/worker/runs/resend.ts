import { isConnectError } from '@/lib/adapters/connect/errors'
import { errorHeadersOf, keptNow } from '@/lib/adapters/dead-letters/entry'
import type { RunReport } from '@/lib/adapters/records/run'
import { headerText } from '@/lib/adapters/runs/scratch'
import { groupBy } from '@/lib/base/group-by'
import { counted, figure } from '@/lib/base/text'
import { ERROR_HEADER } from '@/lib/domain/dead-letters/failure'
import { sizeOf, union } from '@/lib/domain/dead-letters/offset-ranges'
import { failureHint, isRejectedRow } from '@/lib/domain/failures/hints'
import { failureKind } from '@/lib/domain/failures/trace'
import { sinkOffset } from '@/lib/domain/offsets/offsets'
import { LETTER_HEADER, letterIdIn, MARKER_HEADER, resendConfig } from '@/lib/domain/runs/resend'
import { pagesOf } from '@/prisma-free-state/browse/pages'
import { isStoreError } from '@/prisma-free-state/errors'
import type { NewRecord, TopicRecord } from '@/prisma-free-state/types'
import { failed, type RunContext } from './context'
import { copyAsDeadLetter } from './rejected-row'
import { copyLetters, lettersOf, ownHeaders } from './resend-copy'

type Context = RunContext<'resend'>

const APPLIED_MS = 120_000
/** Longer than a consumer may take between two polls, plus Connect's minute between commits. */
const STALLED_MS = 7 * 60_000
/** A paused task has asked its plugin for a commit. What that has not covered by then, it is not going to. */
const PAUSED_MS = 15_000
const POLL_MS = 300
const FEW_BYTES = { maxFieldBytes: 64 }

/** What the copy of the sink has written to its dead-letter topic. */
class Failures {
  /** By the dead letter's id, where its new failure lies. Those of an outage say nothing of the record, and have null. */
  readonly letters = new Map<string, number | null>()
  readonly markers = new Set<string>()
  outage?: string
  next = 0

  /** How many have failed for a reason of their own. */
  get count(): number {
    return [...this.letters.values()].filter((offset) => offset !== null).length
  }

  async readOn({ store, names }: Context): Promise<void> {
    for await (const page of pagesOf(store, { topic: names.output, partition: 0, from: this.next }))
      for (const record of page) this.add(record)
  }

  private add(record: TopicRecord): void {
    const [letter, marker, failure] = [
      letterIdIn(headerText(record, LETTER_HEADER)),
      headerText(record, MARKER_HEADER),
      errorHeadersOf(record),
    ]
    if (marker) this.markers.add(marker)
    if (letter) this.letters.set(letter, failure.outage ? null : record.offset)
    if (failure.outage) this.outage = `The other system is down, or refuses the connector (${failure.kind}).`
    this.next = record.offset + 1
  }
}

async function committedOf(context: Context): Promise<number> {
  const offsets = await context.connect.offsets(context.names.connector, context.options())
  return Math.max(0, ...offsets.map((each) => Number(sinkOffset(each)?.offset ?? 0)))
}

/** The dead letters' ids by their offsets in the run's input. */
async function inputOf({ store, names }: Context): Promise<Map<number, string>> {
  const ids = new Map<number, string>()
  for await (const page of pagesOf(store, { topic: names.input, partition: 0 }, FEW_BYTES))
    for (const record of page) {
      const id = letterIdIn(headerText(record, LETTER_HEADER))
      if (id) ids.set(record.offset, id)
    }
  return ids
}

/** The JDBC sink writes no dead letter for a rejected row. This writes one, and resumes the copy at the next offset. */
async function passRejectedRow(
  context: Context,
  input: Map<number, string>,
  failures: Failures,
  trace: string,
): Promise<void> {
  const { names } = context
  await context.stop(names.connector)
  await failures.readOn(context)
  const row = { topic: names.input, partition: 0, offset: await committedOf(context) }
  // Its commit may lie at an earlier record that never reached it, and that has its own reason.
  const letter = input.get(row.offset)
  if (letter && !failures.letters.has(letter)) await copyAsDeadLetter(context, row, trace, names.output)
  await context.movePast(names.connector, [row])
  await context.resume(names.connector)
}

/**
 * Only a commit shows that the plugin has delivered a record, and Connect commits once a minute, or when a task is
 * paused. So the copy is paused once its last marker has come out. Resolves to the reason if it has ended early.
 */
async function awaitDelivery(
  context: Context,
  input: Map<number, string>,
  failures: Failures,
): Promise<string | undefined> {
  const { connect, names } = context
  let [progress, movedAt] = ['', performance.now()]
  const ending = await context.until(
    async () => {
      await failures.readOn(context)
      const status = await context.status(names.connector)
      const trace = [status?.connector, ...(status?.tasks ?? [])].find((each) => each?.state === 'FAILED')?.trace
      if (trace && isRejectedRow(trace) && !context.interruption())
        return void (await passRejectedRow(context, input, failures, trace))
      const stopped =
        typeof trace === 'string' && `The sink failed with ${failureKind(trace)}. ${failureHint(trace) ?? ''}`.trim()
      const reason = context.interruption() ?? failures.outage ?? stopped
      if (reason) return { reason }
      const failedAgain = failures.count
      if (failedAgain > (context.reported?.failedAgain ?? 0)) await context.report({ failedAgain })

      const [committed, atEnd] = [await committedOf(context), failures.markers.has('last')]
      if (atEnd && [...input].every(([offset, id]) => offset < committed || failures.letters.has(id))) return {}
      if (status?.connector.state === 'STOPPED') return { reason: 'It was interrupted.' }
      if (atEnd && status?.connector.state === 'RUNNING')
        await connect.setState(names.connector, 'paused', context.options())
      const paused = status?.tasks[0]?.state === 'PAUSED'
      const now = `${committed} ${failures.next} ${paused}`
      if (now !== progress) [progress, movedAt] = [now, performance.now()]
      return (
        performance.now() - movedAt > (paused ? PAUSED_MS : STALLED_MS) && {
          reason: 'The sink stopped making progress.',
        }
      )
    },
    Infinity,
    POLL_MS,
  )
  return ending?.reason
}

/** Writes each dead letter that has failed again back to its topic, under its own name and place, with the new reason. */
async function keepNewReasons(context: Context, failures: Failures): Promise<void> {
  const { store, run, names } = context
  for await (const page of lettersOf(context)) {
    const records: NewRecord[] = []
    for (const letter of page) {
      const from = failures.letters.get(`${letter.partition}-${letter.offset}`) ?? undefined
      if (from === undefined) continue
      const ranges = [{ topic: names.output, partition: 0, from, to: from + 1 }]
      const [again] = (await store.readRecords({ ranges, take: 'first', limit: 1, whole: true })).records
      const topic = headerText(letter, `${ERROR_HEADER}topic`)!
      const error = (source: TopicRecord, ...parts: string[]): NewRecord['headers'] =>
        parts.map((part) => ({
          name: ERROR_HEADER + part,
          value: headerText(source, ERROR_HEADER + part)?.replaceAll(names.input, topic) ?? null,
        }))
      const place = error(letter, 'topic', 'partition', 'offset', 'connector.name')
      const reason = error(
        again!,
        'stage',
        'class.name',
        'exception.class.name',
        'exception.message',
        'exception.stacktrace',
      )
      records.push(keptNow(letter, [...ownHeaders(letter), ...place, ...reason]))
    }
    if (page[0]) await store.appendRecords({ topic: run.deadLetterTopic, partition: page[0].partition }, records)
  }
}

function reportOf(
  { letters }: Context['run'],
  delivered: string[],
  again: number,
  remarks: (string | undefined)[],
): RunReport {
  const total = letters.reduce((sum, { ranges }) => sum + sizeOf(ranges), 0)
  const rest = total - delivered.length - again
  const places = delivered.map((id) => id.split('-').map(Number) as [number, number])
  const sentences = [
    `${figure(delivered.length)} of ${counted(total, 'dead letter')} delivered.`,
    again > 0 && `${figure(again)} failed again, and ${again === 1 ? 'stays' : 'stay'} open.`,
    ...remarks,
    rest > 0 && `No delivery was confirmed for ${figure(rest)}, which ${rest === 1 ? 'stays' : 'stay'} open.`,
  ]
  return {
    outcome: delivered.length === total ? 'done' : delivered.length > 0 ? 'partial' : 'failed',
    message: sentences.filter(Boolean).join(' '),
    delivered: [...groupBy(places, ([partition]) => partition)].map(([partition, own]) => ({
      partition,
      ranges: union(own.map(([, offset]) => [offset, offset + 1])),
    })),
  }
}

/** Resolves to the reason if the resend cannot begin. */
async function begin(context: Context): Promise<string | undefined> {
  const isApplied = (): boolean => context.applied()?.revision === context.run.revision
  await context.until(async () => context.interruption() ?? isApplied(), APPLIED_MS)
  const obstacle = context.interruption() ?? (isApplied() ? undefined : "The sink's config has not been applied.")
  return (
    obstacle ??
    copyLetters(context).catch((error: unknown) => (isStoreError(error) ? `${error.message}.` : Promise.reject(error)))
  )
}

/** Sends dead letters through a copy of their sink. A dead letter counts as delivered once the copy has committed it. */
export async function resend(context: Context): Promise<RunReport> {
  const { run, names } = context
  if (!context.reported) {
    const obstacle = await begin(context)
    if (obstacle) return failed(`Nothing was sent. ${obstacle}`)
    await context.report({})
  }
  const [input, failures, applied] = [await inputOf(context), new Failures(), context.applied()]
  let [reason, committed]: [string | undefined, number] = [undefined, 0]
  try {
    if (applied && !context.interruption())
      await context.insist(() => context.create(resendConfig(applied.config, names, run.topics)))
    reason = await awaitDelivery(context, input, failures)
    await context.stop(names.connector)
    committed = await committedOf(context)
  } catch (error) {
    if (!isConnectError(error, 'rejected') && !isConnectError(error, 'absent')) throw error
    reason ??= error.message
  }
  await failures.readOn(context)
  // Without the first marker, the copy could not write its failures, and its commits prove nothing.
  const confirmed = failures.markers.has('first') ? committed : 0
  const delivered = [...input].flatMap(([offset, id]) => (offset < confirmed && !failures.letters.has(id) ? id : []))
  const again = failures.count
  const unkept = await (again > 0 ? keepNewReasons(context, failures) : Promise.resolve()).then(
    () => undefined,
    (error: unknown) =>
      isStoreError(error) ? `They show their earlier reason: ${error.message}.` : Promise.reject(error),
  )
  return reportOf(run, delivered, again, [unkept, reason])
}
