import { counted } from '@/lib/base/text'
import { TRIAL_RECORDS } from '@/lib/contract/schemas/trial'
import { isAdmin } from '@/lib/domain/access/caller'
import {
  asDebeziumTrial,
  readNotification,
  ROWS_PER_TABLE,
  unmatchedTables,
  type Notification,
} from '@/lib/domain/runs/debezium-trial'
import { aliasesOf, RUN_HEADER } from '@/lib/domain/runs/run-config'
import {
  firstTopicOf,
  lastStepIn,
  notificationOf,
  sourceTrialConfig,
  sourceVerdict,
  type SourceChain,
  type SourceRecord,
} from '@/lib/domain/runs/source-trial'
import { isDebeziumSource } from '@/lib/domain/runs/support'
import { clusterOf } from '@/lib/services/app'
import { contentRefusal } from '@/lib/services/records/access'
import { auditLook } from '@/lib/services/records/audit'
import { recordViews } from '@/lib/services/records/view'
import type { TopicRecord } from '@/prisma-free-state/types'
import type { Findings, JudgedRecord } from './checks'
import { withLease } from './lease'
import { observe } from './observe'
import type { Observed, TrialScope } from './scope'

/** A source is given so long for its first record, and so long for more. */
const WAIT = { firstMs: 20_000, moreMs: 1500 }
/** Debezium reads a table that is listed by a pattern whole. */
const SNAPSHOT = { keptRows: 100, readRows: 5000 }
const MAX_KEPT_BYTES = 16_000_000

const UNREVIEWED =
  "On a cluster with review, only admins see a source's trial records: they hold what its approved config leaves out."

export interface SourceRun extends Observed {
  chain: SourceChain
  /** The first records, each with its number among all that came. */
  kept: { record: TopicRecord; index: number }[]
  count: number
  notifications: Notification[]
}

const sourceRecordOf = (record: TopicRecord, value: string | null = null): SourceRecord => ({
  headers: new Map(record.headers.map(({ name, value: bytes }) => [name, bytes?.toString() ?? null])),
  value,
  base64: record.value?.toString('base64'),
})

/** One temporary connector. `wanted` is the number of a record that has to be among those kept. */
export async function runSource(scope: TrialScope, chain: SourceChain, wanted = -1): Promise<SourceRun> {
  const { config } = scope
  const snapshots = isDebeziumSource(config)
  const run: Omit<SourceRun, keyof Observed> = { chain, kept: [], count: 0, notifications: [] }
  const perTopic = new Map<string | null, number>()
  let [firstAt, bytes] = [Infinity, 0]

  function take(record: TopicRecord): void {
    const read = sourceRecordOf(record)
    const notification = notificationOf(read)
    if (notification !== undefined) return void run.notifications.push(...[readNotification(notification) ?? []].flat())
    const [index, before] = [run.count++, perTopic.get(firstTopicOf(read)) ?? 0]
    firstAt = Math.min(firstAt, performance.now())
    perTopic.set(firstTopicOf(read), before + 1)
    const hasRoom = snapshots ? before < ROWS_PER_TABLE && run.kept.length < SNAPSHOT.keptRows : index < TRIAL_RECORDS
    if (index === wanted || (hasRoom && (bytes += record.valueSize * (chain.depth + 2)) < MAX_KEPT_BYTES))
      run.kept.push({ record, index })
  }
  function isDone(runningMs = 0): boolean {
    if (wanted >= 0 && run.count > wanted && !snapshots) return true
    if (snapshots) return run.count >= SNAPSHOT.readRows || unmatchedTables(config, run.notifications) !== undefined
    if (run.count === 0 || wanted >= 0) return runningMs > WAIT.firstMs
    return run.count >= TRIAL_RECORDS || performance.now() - firstAt > WAIT.moreMs
  }
  const observed = await withLease(
    scope,
    {
      configFor: (names) => sourceTrialConfig(snapshots ? asDebeziumTrial(config, names) : config, names, chain),
      reads: false,
    },
    (lease, names) => observe(scope, lease, names, { input: [], take, isDone }),
  )
  return { ...run, ...observed }
}

async function judge(scope: TrialScope, { chain, kept }: SourceRun): Promise<JudgedRecord[]> {
  const bare = kept.map(({ record }) => ({
    ...record,
    headers: record.headers.filter(({ name }) => !name.startsWith(RUN_HEADER)),
  }))
  const views = await recordViews(clusterOf(scope.app, scope.connector.cluster), bare)
  return kept.map(({ record, index }, at) => {
    const verdict = sourceVerdict(scope.config, chain, sourceRecordOf(record, views[at]!.value))
    const [first, last, passed] = [verdict.steps[0]!, verdict.steps.at(-1)!, verdict.outcome === 'passed']
    // A step whose output is not shown has no topic either.
    const output = passed && last.topic !== null ? views[at]!.value : null
    const value = chain.depth === 0 && !chain.showsValues ? output : first.value
    const steps =
      chain.showsValues || !passed
        ? verdict.steps
        : verdict.steps.with(-1, { ...last, value: output, note: last.topic === null ? last.note : null })
    return {
      ...verdict,
      steps,
      topic: passed ? last.topic : null,
      partition: null,
      offset: index,
      key: first.key,
      value,
      output,
    }
  })
}

const traceOf = ({ ending }: SourceRun): string => (ending.kind === 'failed' ? ending.trace : '')
const failedInTransform = (run: SourceRun): boolean => /TransformationChain\.apply\(/.test(traceOf(run))

/**
 * A source has no dead letters: a transform that fails stops the task, and its trace names only a class. So the chain is
 * cut before the last step of that class until it passes. That run shows the record which the next step fails on.
 */
async function findFailingStep(
  scope: TrialScope,
  whole: SourceRun,
): Promise<{ cut: SourceRun; trace: string } | undefined> {
  let failing = whole
  for (;;) {
    const depth = lastStepIn(traceOf(failing), scope.config, failing.chain.depth)
    if (depth < 0) return undefined
    const cut = await runSource(scope, { depth, showsValues: whole.chain.showsValues }, whole.count)
    if (cut.count > whole.count) return { cut, trace: traceOf(failing) }
    // A run that has not reached the record clears no earlier step of that class.
    if (!failedInTransform(cut))
      return lastStepIn(traceOf(failing), scope.config, depth) < 0 ? { cut, trace: traceOf(failing) } : undefined
    failing = cut
  }
}

/** Runs a source into a scratch topic. lib/domain/runs/source-trial.ts says how. */
export async function trySource(scope: TrialScope): Promise<Findings> {
  const { app, caller, connector, config } = scope
  const aliases = aliasesOf(config)
  const showsValues = aliases.length > 0 || isDebeziumSource(config)
  let run = await runSource(scope, { depth: aliases.length, showsValues })
  let failure = failedInTransform(run) ? await findFailingStep(scope, run) : undefined
  if (showsValues && !failure && (failedInTransform(run) || traceOf(run).includes('RecordTooLargeException'))) {
    // The copies of the value may be what has failed.
    run = await runSource(scope, { depth: aliases.length, showsValues: false })
    failure = failedInTransform(run) ? await findFailingStep(scope, run) : undefined
  }

  const records = await judge(scope, run)
  if (failure) {
    const before = (await judge(scope, failure.cut)).find(({ offset }) => offset === run.count)
    const verdict = {
      outcome: 'failed',
      at: `transforms.${aliases[failure.cut.chain.depth]}`,
      trace: failure.trace,
    } as const
    records.push({
      key: null,
      value: null,
      steps: [],
      ...before,
      ...verdict,
      topic: null,
      partition: null,
      offset: run.count,
      output: null,
    })
  }
  const converter =
    traceOf(run).includes('Tolerance exceeded') && /Converter\.fromConnect(Data|Header)\(/.test(traceOf(run))
  const unreviewed = clusterOf(app, connector.cluster).settings.review && !isAdmin(caller)
  const withheld = contentRefusal(app, caller, connector) ?? (unreviewed ? UNREVIEWED : null)
  if (!withheld)
    await auditLook(
      app,
      caller,
      connector,
      records.map(({ steps }) => steps[0]?.topic ?? connector.name),
    )
  const { notifications } = failure?.cut ?? run
  return {
    direction: 'source',
    started: run.started || failure !== undefined || converter,
    ending: failure || converter ? { kind: 'done' } : run.ending,
    converterTrace: converter ? traceOf(run) : undefined,
    unmatched: isDebeziumSource(config) ? (unmatchedTables(config, notifications) ?? null) : undefined,
    unsampled: records.length === 0 ? 'The source gave no record during the trial.' : undefined,
    notes:
      run.count >= SNAPSHOT.readRows
        ? [
            `The trial ended after ${counted(run.count, 'row')}. List tables by name, and only ${ROWS_PER_TABLE} rows of each are read.`,
          ]
        : [],
    ...{ records, withheld },
  }
}
