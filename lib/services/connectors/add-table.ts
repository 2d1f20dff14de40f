import { invalid, Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { addTableRefusal, SIGNAL_BROKERS, withTable } from '@/lib/domain/runs/add-table'
import { isPostgres, plainTable } from '@/lib/domain/runs/debezium-trial'
import type { Config } from '@/lib/domain/connector/config'
import type { App } from '@/lib/services/app'
import { readFailed } from '@/lib/services/offsets/read'
import { decideRequest, needsReview } from '@/lib/services/requests/submit'
import { requestView } from '@/lib/services/requests/view'
import { decideRun, orderRun, requireRunnable, runNeedsReview, type Ordered } from '@/lib/services/runs/order'
import { runView } from '@/lib/services/runs/view'
import { kafkaOf } from '@/lib/services/save/fill-in'
import { saveMessages } from '@/lib/services/save/messages'
import { prepareSave } from '@/lib/services/save/prepare'
import { opened } from '@/lib/services/secrets/opened'
import { change, commitAll, type Current } from '@/lib/services/write/commit'
import { isInSnapshot } from '@/lib/domain/warnings/missing-tables'
import { checkBackfill } from './check-backfill'

/** A restart in the middle of a snapshot begins it again, and MySQL's read-only snapshots fail the task without GTIDs. */
async function requireStreaming({ cluster, connectorKey }: Current, config: Config): Promise<void> {
  const offsets = await cluster.connect.offsets(connectorKey.name).catch(readFailed)
  if (offsets.some(isInSnapshot))
    throw new Problem('conflict', 'The connector is in the middle of a snapshot. Add the table once that has ended.')
  if (
    !isPostgres(config) &&
    config['read.only'] === 'true' &&
    !offsets.some(({ offset }) => offset?.includes('"gtids"'))
  )
    throw new Problem(
      'conflict',
      "The connector's offsets show no GTIDs. A backfill needs gtid_mode=ON on the server, or a table in signal.data.collection.",
    )
}

/** Saves a Debezium source's config with one more table, and has its rows copied while the others keep streaming. */
export function addTable(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { table, comment }: { table: string; comment?: string },
): Promise<Ordered> {
  return change(app, connectorKey, async (current) => {
    const { team, config: shown } = requireRunnable(app, caller, current)
    const refusal = addTableRefusal(shown)
    if (refusal) throw new Problem('conflict', refusal)
    if (plainTable(table) !== table)
      throw invalid([{ key: 'table', message: 'Name one table as schema.table, in letters, digits and underscores.' }])
    const config = withTable(
      opened(app, connectorKey, current.record!.config),
      table,
      kafkaOf(app.settings, connectorKey.cluster),
    )
    if (!config[SIGNAL_BROKERS])
      throw new Problem(
        'conflict',
        `Debezium needs Kafka's address for its signals. Set ${SIGNAL_BROKERS}, or ask an admin to name Connect's Kafka cluster under clusters.${connectorKey.cluster}.kafka.`,
      )
    const prepared = await prepareSave(app, caller, current, team, { config })
    if (prepared.errors.length > 0) throw invalid(prepared.errors)
    await requireStreaming(current, config)

    const order = { kind: 'backfill' as const, tables: [table] }
    if (needsReview(caller, current, prepared)) {
      const decided = decideRequest(app, caller, current, prepared, {
        action: 'add-table',
        comment,
        backfill: order.tables,
      })
      if (decided.messages.length > 0) await commitAll(app, [decided])
      return { request: requestView(app, caller, decided.request) }
    }
    if (!runNeedsReview(caller, current))
      await checkBackfill(app, { author: caller, runner: caller }, current, prepared, order.tables)
    if (!prepared.configChanged) return orderRun(app, caller, current, order, comment)
    const saved = saveMessages(app, caller, current, prepared, 'running', { action: 'add-table', comment })
    const { run, messages, holds } = decideRun(app, caller, current, order, {}, saved.revision.revision)
    await commitAll(app, [{ current, messages: [...saved.messages, ...messages], holds, quota: prepared.quota }])
    return { run: runView(run) }
  })
}
