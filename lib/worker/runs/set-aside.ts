import { isConnectError } from '@/lib/adapters/connect/errors'
import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import type { RunReport } from '@/lib/adapters/records/run'
import type { Config } from '@/lib/domain/connector/config'
import { runStateOf } from '@/lib/domain/connector/health'
import { describePosition, type Position } from '@/lib/domain/dead-letters/failure'
import { MAX_POLL_RECORDS } from '@/lib/domain/runs/resend'
import { pagesOf } from '@/prisma-free-state/browse/pages'
import { isStoreError } from '@/prisma-free-state/errors'
import { failed, type RunContext } from './context'
import { findAndCopyRow } from './rejected-row'
import { commitsOf, putConfig, replaySink, SUSPENDED } from './replay-sink'

/**
 * A sink that fails on a record has not committed the good records ahead of it in the batch. So it is run once more with
 * batches of one record: it delivers and commits those, and fails on the same record. Its offset is then moved on by one.
 * The sink never tolerates an error meanwhile, so an outage only stops it earlier, and the offset then stays.
 *
 * Every step can be taken twice, so after any interruption the whole is run again from the top.
 */

type Context = RunContext<'set-aside'>

const REPLAYS = 2
const NOT_REACHED =
  'The sink did not deliver every record ahead of it. Another record may have stopped it first, or the other system may be down.'

/** Compaction, retention and transactions leave offsets that hold no record. */
async function isNext({ store }: Context, { topic, partition, offset }: Position, from: number): Promise<boolean> {
  if (from === offset) return true
  for await (const page of pagesOf(store, { topic, partition, from, to: offset }, { maxFieldBytes: 0 }))
    if (page[0]) return false
  return true
}

/** Those that the order names, or else the rejected row once it has been found. */
function recordsOf({ run, reported }: Context): Position[] {
  return reported?.rejectedRow ? [reported.rejectedRow] : run.records
}

/** Resolves to the reason if there is none. Once a row is reported, no other is looked for. */
async function reportRejectedRow(context: Context, config: Config, failure: string): Promise<string | undefined> {
  const found = await findAndCopyRow(context, config, failure)
  if (typeof found === 'string') return found
  await context.report({ rejectedRow: found })
}

/** Moves the stopped sink past each record that is the next of its partition. Resolves to the reason if it cannot. */
async function skip(context: Context, config: Config): Promise<string | undefined> {
  const records = recordsOf(context)
  let committed = await commitsOf(context)
  async function isReached(record: Position): Promise<boolean> {
    const from = committed(record) ?? 0
    return from > record.offset || isNext(context, record, from)
  }
  // Connect can show the failure of a task from before the stop, which ends a replay before it has begun.
  for (let replays = 0; replays < REPLAYS && (await Promise.all(records.map(isReached))).includes(false); replays++) {
    const { reason } = await replaySink(context, config, records)
    if (reason) return reason
    committed = await commitsOf(context)
  }
  const ahead = records.filter((record) => (committed(record) ?? 0) <= record.offset)
  const next: Position[] = []
  for (const record of ahead) if (await isReached(record)) next.push(record)
  if (next.length > 0) {
    await context.report({ ...context.reported, skipping: [...(context.reported?.skipping ?? []), ...next] })
    await context.movePast(context.run.name, next)
  }
  return next.length < ahead.length ? NOT_REACHED : undefined
}

/** The message of a failure that another try would not cure. */
function refusalOf(error: unknown): string {
  if (isStoreError(error)) return `${error.message}.`
  if (isConnectError(error, 'rejected'))
    return `${error.message} A set-aside needs it to allow ${MAX_POLL_RECORDS}, and changes of offsets.`
  throw error
}

async function restore(context: Context, config: Config, resume: boolean): Promise<string | undefined> {
  const { run } = context
  const unrestored = await context
    .insist(() => putConfig(context, config))
    .catch((error: unknown) => {
      if (!isConnectError(error, 'rejected')) throw error
      return "Kafka Connect refused the sink's own config, so it still reads one record at a time, and perhaps only one of its topics."
    })
  const row = context.leader.cluster.registry.get(run.name)
  // The reconciler would take a stop that still shows for someone's emergency measure.
  if (resume && (row?.kind !== 'record' || row.record.state === 'running')) await context.resume(run.name)
  return unrestored ?? undefined
}

/** Why the sink is better not stopped at all, if so. */
async function obstacleOf(context: Context, config: Config): Promise<string | undefined> {
  const { run } = context
  // A connector that is restarting, or between two workers, has no run state.
  if ((runStateOf(await context.status(run.name)) ?? 'running') !== 'running') return SUSPENDED
  const committed = await commitsOf(context)
  if (!subscriptionOf(run.name, config).fromStart && run.records.some((record) => committed(record) === undefined))
    return 'The sink starts at the newest record and has committed nothing, so the records ahead of it would be lost.'
}

export async function setAside(context: Context): Promise<RunReport> {
  const { run } = context
  const config = context.applied()?.config
  if (!config) return failed('Nothing was set aside. Patchbay no longer manages the sink.')
  const failure = (await context.status(run.name))?.tasks.find(({ trace }) => trace)?.trace ?? ''
  if (!context.reported) {
    const obstacle = context.interruption() ?? (await obstacleOf(context, config))
    if (obstacle) return failed(`Nothing was set aside. ${obstacle}`)
    await context.report({})
  }
  const reason = await context
    .insist(async () => {
      await context.stop(run.name)
      const isUnnamed = run.rejection && !context.reported?.rejectedRow
      const obstacle =
        context.interruption() ?? (isUnnamed ? await reportRejectedRow(context, config, failure) : undefined)
      return obstacle ?? skip(context, config)
    })
    .catch(refusalOf)
  const committed = await commitsOf(context)
  const unrestored = await restore(context, config, reason !== SUSPENDED)

  const records = recordsOf(context)
  const skipping = new Set(context.reported?.skipping?.map(describePosition))
  const passed = records.filter((record) => (committed(record) ?? 0) > record.offset)
  const aside = passed.filter((record) => skipping.has(describePosition(record)))
  const isPast = passed.length > 0 && passed.length === records.length
  const sentences = [
    aside.length > 0
      ? `The sink has moved past ${aside.map(describePosition).join(' and ')}. The record is kept in ${run.deadLetterTopic}.`
      : 'Nothing was set aside.',
    passed.length > aside.length && 'The sink has delivered a record that it had failed on.',
    !isPast && reason,
    unrestored,
  ]
  const outcome = isPast && !unrestored ? 'done' : passed.length > 0 ? 'partial' : 'failed'
  return { outcome, message: sentences.filter(Boolean).join(' '), setAside: aside }
}
