import { invalid, notAttempted, Problem } from '@/lib/base/problem'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { Config } from '@/lib/domain/connector/config'
import { failureMessage } from '@/lib/domain/dead-letters/failure'
import { withholdRecords } from '@/lib/domain/failures/withhold-records'
import { reportsTo, SIGNAL_TOPIC, tableCheckConfig, tableObstacle } from '@/lib/domain/runs/add-table'
import { isPostgres, unmatchedTables } from '@/lib/domain/runs/debezium-trial'
import { scrub } from '@/lib/domain/secrets/scrub'
import { isInInitialSnapshot } from '@/lib/domain/warnings/missing-tables'
import type { App } from '@/lib/services/app'
import { readFailed } from '@/lib/services/offsets/read'
import type { PreparedSave } from '@/lib/services/save/prepare'
import { trialDeadline } from '@/lib/services/trials/scope'
import { runSource } from '@/lib/services/trials/try-source'
import type { Current } from '@/lib/services/write/commit'
import { isStoreError } from '@/prisma-free-state/errors'

type Checked = Pick<PreparedSave, 'after' | 'secretKeys' | 'team'>

const refusal = (message: string): Error => invalid([{ key: 'table', message }])

/** A restart in the middle of a snapshot begins it again, and MySQL's read-only snapshots fail the task without GTIDs. */
export async function requireStreaming({ cluster, connectorKey }: Current, config: Config): Promise<void> {
  const offsets = await cluster.connect.offsets(connectorKey.name).catch(readFailed)
  if (offsets.some(isInInitialSnapshot))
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

/** A trial of the table alone, since adding one that is unfit can stall the connector, or break the application's updates. */
async function checkTable(app: App, caller: Caller, current: Current, prepared: Checked, table: string): Promise<void> {
  const { after, secretKeys, team } = prepared
  const config = tableCheckConfig(after, table)
  const scope = {
    app,
    caller,
    connector: { ...current.connectorKey, team },
    config,
    secretKeys,
    deadline: trialDeadline(),
  }
  const { ending, notifications, kept } = await runSource(
    { ...scope, event: { comment: `Of ${table}, before it is added.` } },
    { depth: 0, showsValues: true },
  )
  if (ending.kind === 'failed')
    throw refusal(
      tableObstacle(ending.trace, table) ??
        `Debezium cannot read it. ${failureMessage(withholdRecords(scrub(ending.trace, after, secretKeys)))}`,
    )
  const unmatched = unmatchedTables(config, notifications)
  const scanned = notifications.flatMap((each) => each.additional_data?.scanned_collection ?? [])
  if (scanned[0] && !scanned.includes(table)) throw refusal(`The database spells it ${scanned[0]}.`)
  if (!unmatched)
    throw notAttempted(`The check of ${table} did not end, so nothing was changed. Try the connector to see why.`)
  if (unmatched.length > 0) throw refusal(`The database has no table ${table} that the connector's user can see.`)
  if (!isPostgres(after) && kept[0]?.record.headers.some(({ name, value }) => name.endsWith('.key.0') && !value))
    throw refusal(`${table} has no primary key, so Debezium cannot backfill it.`)
}

/** The brokers may not create topics on demand, and a source that cannot write a notification writes nothing more. */
async function ensureTopics(app: App, caller: Caller, { cluster }: Current, { after, team }: Checked): Promise<void> {
  const store = app.storeOf(cluster.settings.kafka)
  const signals = after[SIGNAL_TOPIC]!.trim()
  const own = cluster.rights.teams.get(team ?? '')?.topicPrefixes.some((prefix) => signals.startsWith(prefix))
  if (!own && !isAdmin(caller))
    throw invalid([
      { key: SIGNAL_TOPIC, message: `Patchbay would write to ${signals}, which is outside what ${team} may write.` },
    ])
  try {
    const known = await store.listTopics()
    for (const topic of [signals, reportsTo(after)])
      if (topic && !known.includes(topic)) await store.createTopic(topic, { partitions: 1 })
  } catch (error) {
    throw isStoreError(error) ? notAttempted(`${error.message}. Nothing was changed.`) : error
  }
}

/** Throws unless these tables can be added with this config. `runner` answers for the trial, and `author` for the change. */
export async function checkBackfill(
  app: App,
  { author, runner }: Record<'author' | 'runner', Caller>,
  current: Current,
  prepared: Checked,
  tables: string[],
): Promise<void> {
  await requireStreaming(current, prepared.after)
  for (const table of tables) await checkTable(app, runner, current, prepared, table)
  await ensureTopics(app, author, current, prepared)
}
