import { invalid, Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { addTableRefusal, SIGNAL_BROKERS, withTable } from '@/lib/domain/runs/add-table'
import { plainTable } from '@/lib/domain/runs/debezium-trial'
import type { App } from '@/lib/services/app'
import { decideRequest, needsReview } from '@/lib/services/requests/submit'
import { requestView } from '@/lib/services/requests/view'
import { decideRun, orderRun, requireRunnable, runNeedsReview, type Ordered } from '@/lib/services/runs/order'
import { runView } from '@/lib/services/runs/view'
import { kafkaOf } from '@/lib/services/save/fill-in'
import { saveMessages } from '@/lib/services/save/messages'
import { prepareSave } from '@/lib/services/save/prepare'
import { opened } from '@/lib/services/secrets/opened'
import { change, commitAll } from '@/lib/services/write/commit'
import { teamRoom } from '@/lib/services/write/registry-room'
import { checkBackfill, requireStreaming } from './check-backfill'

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

    const order = { kind: 'backfill' as const, tables: [table] }
    if (runNeedsReview(caller, current)) await requireStreaming(current, config)
    else await checkBackfill(app, { author: caller, runner: caller }, current, prepared, order.tables)
    if (needsReview(caller, current, prepared)) {
      const decided = decideRequest(app, caller, current, prepared, {
        action: 'add-table',
        comment,
        backfill: order.tables,
      })
      if (decided.messages.length > 0) await commitAll(app, [decided])
      return { request: await requestView(app, caller, decided.request) }
    }
    if (!prepared.configChanged) return orderRun(app, caller, current, order, comment)
    const saved = saveMessages(app, caller, current, prepared, 'running', { action: 'add-table', comment })
    const { run, messages, holds } = decideRun(app, caller, current, order, {}, saved.revision.revision)
    const limits = { quota: prepared.quota, requireRoom: teamRoom(app, caller, current, prepared) }
    await commitAll(app, [{ current, messages: [...saved.messages, ...messages], holds, ...limits }])
    return { run: runView(app, run) }
  })
}
