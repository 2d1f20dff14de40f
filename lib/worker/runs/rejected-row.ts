import { isDeepStrictEqual } from 'node:util'
import { asDeadLetter } from '@/lib/adapters/dead-letters/entry'
import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import { counted } from '@/lib/base/text'
import type { Config } from '@/lib/domain/connector/config'
import { describePosition, type Position } from '@/lib/domain/dead-letters/failure'
import { isRejectedRow } from '@/lib/domain/failures/hints'
import { failureKind, headings, shortenTrace } from '@/lib/domain/failures/trace'
import { withheldCause } from '@/lib/domain/failures/withhold-records'
import { pagesOf } from '@/prisma-free-state/browse/pages'
import type { TopicState } from '@/prisma-free-state/types'
import type { RunContext } from './context'
import { commitsOf, replaySink } from './replay-sink'

/**
 * Debezium's JDBC sink does not say which row its database has rejected. But when it fails it commits all that it has
 * written, and no more. So it is run on one topic at a time, a record at a time. After a failure, the row is the next
 * record of some partition. It is the one that stays so, while further replays deliver the others.
 */

type Context = RunContext<'set-aside'>

const MAX_REPLAYS = 6
const MAX_TASKS = 16
/** In this time the other tasks deliver their partitions' next records. */
const GRACE_MS = 5000
/** By default each task opens 5 connections to the database, and then 32. */
const FEW_CONNECTIONS = { 'connection.pool.min_size': '1', 'connection.pool.max_size': '2' }
const MAX_TRACE = 20_000
const MAX_NAMED = 5

/** The first record that the stopped sink has not committed, in each partition that has one. */
async function nextRecords(context: Context, { topic, partitions }: TopicState, config: Config): Promise<Position[]> {
  const [committed, { fromStart }] = [await commitsOf(context), subscriptionOf(context.run.name, config)]
  const next: Position[] = []
  for (const { partition } of partitions) {
    const from = committed({ topic, partition })
    if (from === undefined && !fromStart) continue
    for await (const [first] of pagesOf(context.store, { topic, partition, from }, { maxFieldBytes: 0 })) {
      if (!first) continue
      next.push({ topic, partition, offset: first.offset })
      break
    }
  }
  return next
}

/** The sink's topics. Those come first whose table the failure names, since a topic with no such row takes a minute. */
async function topicsToSearch({ store, run }: Context, failure: string): Promise<TopicState[]> {
  const states = await store.offsetReader().describe(run.rejection!.topics)
  const isNamed = ({ topic }: TopicState): number => Number(failure.includes(topic.split('.').at(-1)!.toLowerCase()))
  return [...states.values()].sort((a, b) => isNamed(b) - isNamed(a))
}

const endOf = ({ partitions }: TopicState, record: Position): number =>
  partitions.find(({ partition }) => partition === record.partition)?.end ?? 0

/** Alone, a topic can fail on rows whose parents wait in another one. */
const lacksParent = ({ run }: Context, trace: string): boolean =>
  /foreign key|parent key/i.test(headings(trace).at(-1)!) && withheldCause(trace) !== run.rejection!.cause

/** Undefined if the row is not in this topic. A string is the reason to give up. */
async function searchTopic(
  context: Context,
  { 'topics.regex': _pattern, ...config }: Config,
  state: TopicState,
): Promise<{ row: Position; trace: string } | string | undefined> {
  let next = await nextRecords(context, state, config)
  let stuck: Position[] = []
  for (let replays = 0; replays < MAX_REPLAYS; replays++) {
    if (next.every((record) => record.offset >= endOf(state, record))) return undefined
    // With a task each, no partition waits behind the one that fails.
    const tasks = next.length > 1 ? Math.min(state.partitions.length, MAX_TASKS) : 1
    const narrowed = { ...config, ...FEW_CONNECTIONS, topics: state.topic, 'tasks.max': String(tasks) }
    // A sink never commits past a transaction's last marker.
    const ends = next.map((record) => ({ ...record, offset: Math.max(record.offset + 1, endOf(state, record) - 1) }))
    const { reason, trace } = await replaySink(context, narrowed, ends, GRACE_MS)
    if (reason) return reason
    if (trace !== undefined && !isRejectedRow(trace))
      return `The sink failed with ${failureKind(trace)}, and not for a row.`
    if (trace && lacksParent(context, trace)) return undefined

    const [before, earlier] = [new Set(next.map(describePosition)), stuck]
    next = await nextRecords(context, state, config)
    stuck = next.filter((record) => before.has(describePosition(record)))
    // A partition that has moved on may have failed further on, which the next replay would show.
    const isCertain = next.length === 1 || isDeepStrictEqual(stuck, earlier)
    if (trace && stuck.length === 1 && isCertain) return { row: stuck[0]!, trace }
  }
  if (stuck.length < 2)
    return `The sink neither delivered what waits in ${state.topic}, nor failed on one record of it.`
  const places = stuck.slice(0, MAX_NAMED).map(describePosition).join('; ')
  return `The sink does not say which of ${counted(stuck.length, 'record')} the database rejects, and there may be several: ${places}. To pass one, stop the sink, move its offset on, and keep the record as a dead letter.`
}

/** Copies a rejected row to a dead-letter topic, as Connect would have if the plugin had reported it. */
export async function copyAsDeadLetter(
  { store, run }: Context | RunContext<'resend'>,
  row: Position,
  trace: string,
  topic: string,
): Promise<void> {
  const error = { 'task.id': '0', stage: 'TASK_PUT', 'exception.stacktrace': shortenTrace(trace, MAX_TRACE) }
  for await (const page of pagesOf(store, { ...row, from: row.offset, to: row.offset + 1 }))
    await store.appendRecords(
      { topic, partition: 0 },
      page.map((record) => asDeadLetter(run.name, record, error)),
    )
}

/** Finds the row that has stopped the sink, and copies it to the dead-letter topic. Otherwise it resolves to the reason. */
export async function findAndCopyRow(context: Context, config: Config, failure: string): Promise<Position | string> {
  for (const state of await topicsToSearch(context, headings(failure).join().toLowerCase())) {
    const found = await searchTopic(context, config, state)
    if (typeof found === 'string') return found
    if (!found) continue
    context.leader.assertLeading()
    await copyAsDeadLetter(context, found.row, found.trace, context.run.deadLetterTopic)
    return found.row
  }
  return 'None of its topics stopped the sink in the same way again.'
}
