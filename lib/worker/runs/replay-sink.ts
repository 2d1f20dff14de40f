import type { Config } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import type { Position } from '@/lib/domain/dead-letters/failure'
import { sinkOffset } from '@/lib/domain/offsets/offsets'
import { MAX_POLL_RECORDS } from '@/lib/domain/runs/resend'
import type { RunContext } from './context'

/** The steps of a set-aside that run the real sink. */

type Context = RunContext<'set-aside'>

const REPLAY_MS = 5 * 60_000
export const SUSPENDED = 'Someone paused or stopped the sink directly in Kafka Connect.'

type Commits = (partition: Omit<Position, 'offset'>) => number | undefined

export async function commitsOf(context: Context): Promise<Commits> {
  const offsets = (await context.connect.offsets(context.run.name, context.options())).flatMap(
    (each) => sinkOffset(each) ?? [],
  )
  return ({ topic, partition }) => {
    const offset = offsets.find((each) => each.topic === topic && Number(each.partition) === partition)?.offset
    return offset ? Number(offset) : undefined
  }
}

export async function putConfig(context: Context, config: Config): Promise<void> {
  const { connect, run } = context
  if (!sameConfig(config, await connect.config(run.name, context.options())))
    await connect.update(run.name, config, context.options())
}

/**
 * Runs the stopped sink a record at a time, until it has committed up to all `targets` or its tasks have failed, and
 * stops it again. After one task's failure the others get `graceMs`. A `reason` says that the set-aside has to end.
 */
export async function replaySink(
  context: Context,
  config: Config,
  targets: Position[],
  graceMs = REPLAY_MS,
): Promise<{ reason?: string; trace?: string }> {
  const { connect, run } = context
  await putConfig(context, { ...config, [MAX_POLL_RECORDS]: '1' })
  await connect.setState(run.name, 'running', context.options())
  let resumed = false
  let failure: { trace: string; at: number } | undefined
  const ending = await context.until<{ reason?: string }>(async () => {
    const status = await context.status(run.name)
    const state = runStateOf(status)
    const reason = context.interruption() ?? (resumed && state && state !== 'running' ? SUSPENDED : undefined)
    if (reason) return { reason }
    resumed ||= state === 'running'
    const failed = status?.tasks.filter((task) => task.state === 'FAILED') ?? []
    if (failed[0]) failure ??= { trace: failed[0].trace ?? '', at: performance.now() }
    if (failure && (failed.length === status?.tasks.length || performance.now() - failure.at > graceMs)) return {}
    const committed = await commitsOf(context)
    return targets.every((target) => (committed(target) ?? 0) >= target.offset) && {}
  }, REPLAY_MS)
  if (ending?.reason) return ending
  await context.stop(run.name)
  return { trace: failure?.trace }
}
