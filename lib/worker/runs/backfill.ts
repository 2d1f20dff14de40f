import type { RunReport } from '@/lib/adapters/records/run'
import { seenOf } from '@/lib/adapters/records/status'
import { counted } from '@/lib/base/text'
import type { Config } from '@/lib/domain/connector/config'
import { capturesTable, reportsTo, SIGNAL_TOPIC, signalOf } from '@/lib/domain/runs/add-table'
import { readNotification, type Notification } from '@/lib/domain/runs/debezium-trial'
import { isStoreError } from '@/prisma-free-state/errors'
import type { TopicRecord } from '@/prisma-free-state/types'
import { failed, type RunContext } from './context'

type Context = RunContext<'backfill'>

const START_MS = 10 * 60_000
const POLL_MS = 1000
const STATUSES: Partial<Record<string, string>> = {
  NO_PRIMARY_KEY: 'it has no primary key',
  UNKNOWN_SCHEMA: 'Debezium does not know its columns',
  SQL_EXCEPTION: 'the database refused the query',
}

/** The config, once a task runs with it. The task before would take the signal, and not know the table. */
function runningConfig(context: Context): Config | undefined {
  const { run, leader } = context
  const [applied, seen] = [context.applied(), seenOf(leader.runtime.status, run.cluster, run.name)]
  const runs =
    seen?.revision === applied?.revision &&
    seen?.sync === 'synced' &&
    seen.health === 'running' &&
    seen.tasks.length > 0
  const takesSignals =
    applied?.config[SIGNAL_TOPIC] && run.tables.every((table) => capturesTable(applied.config, table))
  const row = leader.cluster.registry.get(run.name)
  return runs && takesSignals && row?.kind === 'record' && row.record.revision === applied.revision
    ? applied.config
    : undefined
}

async function newest({ store }: Context, topic: string): Promise<TopicRecord[]> {
  return (await store.readRecords({ ranges: [{ topic }], take: 'last', limit: 100 })).records
}

/** Two signals would copy the table twice, so it looks for an earlier try's. */
async function signal(context: Context, config: Config): Promise<void> {
  const [topic, value] = [config[SIGNAL_TOPIC]!.trim(), Buffer.from(signalOf(context.id, context.run.tables))]
  if ((await newest(context, topic)).some((record) => record.value?.equals(value))) return
  context.leader.assertLeading()
  const key = Buffer.from(config['topic.prefix']!.trim())
  await context.store.appendRecords({ topic, partition: 0 }, [{ timestamp: Date.now(), key, value, headers: [] }])
}

async function notificationsOf(context: Context, topic: string): Promise<Notification[]> {
  const decoded = (await newest(context, topic)).flatMap(({ value }) =>
    value ? context.leader.cluster.decoder.decode(value, {}, 'value') : [],
  )
  return (await Promise.all(decoded))
    .flatMap(({ text }) => readNotification(text) ?? [])
    .filter(({ id }) => id === context.id)
}

/** Debezium reports COMPLETED even if it has copied nothing, so each table's own report decides. */
function reportOf({ run }: Context, notifications: Notification[]): RunReport | undefined {
  if (!notifications.some(({ type }) => type === 'COMPLETED' || type === 'ABORTED')) return undefined
  const scans = notifications.flatMap(({ type, additional_data: data }) =>
    type === 'TABLE_SCAN_COMPLETED' && data ? [data] : [],
  )
  const tables = run.tables.join(', ')
  const fault = scans.find(({ status }) => status !== 'SUCCEEDED' && status !== 'EMPTY')
  if (fault || scans.length === 0)
    return failed(
      `${tables} was not backfilled: ${STATUSES[fault?.status ?? ''] ?? 'Debezium ended the snapshot without reading it'}.`,
    )
  const rows = scans.reduce((sum, scan) => sum + (Number(scan.total_rows_scanned) || 0), 0)
  return { outcome: 'done', message: `${tables} is backfilled, with ${counted(rows, 'row')}.` }
}

/** Asks a Debezium source for an incremental snapshot of some tables, and follows it to its end. */
export async function backfill(context: Context): Promise<RunReport> {
  const tables = context.run.tables.join(', ')
  if (!context.reported) {
    await context.until(async () => context.cancelled || runningConfig(context), START_MS)
    const config = runningConfig(context)
    if (!config || context.cancelled)
      return failed(
        `${tables} was not backfilled: ${context.cancelled ? 'it was cancelled' : 'the connector did not run with it'}. Add it again to backfill it.`,
      )
    const refusal = await signal(context, config).catch((error: unknown) =>
      isStoreError(error) ? error.message : Promise.reject(error),
    )
    if (refusal) return failed(`The signal to backfill ${tables} was not confirmed. ${refusal}.`)
    await context.report({})
  }
  const unfollowed = (why: string): RunReport => ({
    outcome: 'partial',
    message: `Debezium was asked to backfill ${tables}. ${why}`,
  })
  const topic = reportsTo(context.applied()?.config ?? {})
  if (!topic)
    return unfollowed(
      "Its reports would pass through the connector's transforms, so they are off. The Records tab shows the rows.",
    )
  const startBy = performance.now() + START_MS
  const report = await context.until(
    async () => {
      const notifications = await notificationsOf(context, topic)
      const silent = notifications.length === 0 && performance.now() > startBy
      const left = context.cancelled || !context.applied()
      return (
        reportOf(context, notifications) ??
        (silent
          ? unfollowed('No report of its start has been read. It starts once an earlier snapshot has ended.')
          : left && unfollowed('It goes on copying, and Patchbay no longer follows it.'))
      )
    },
    Infinity,
    POLL_MS,
  )
  return report!
}
