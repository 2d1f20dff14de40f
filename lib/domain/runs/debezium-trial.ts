import { z } from 'zod'
import { tryJson } from '@/lib/base/json'
import { connectorClass, splitList, type Config } from '@/lib/domain/connector/config'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { withoutKeys, type RunNames } from './run-config'
import { notificationTopic } from './source-trial'

/** Debezium's trial is a snapshot of a few rows, with no streaming. It takes no lock, and makes no slot or publication. */

export const ROWS_PER_TABLE = 5
const OVERRIDES = 'snapshot.select.statement.overrides'

export const isPostgres = (config: Config): boolean => /Postgres(Connector)?$/.test(connectorClass(config))

/** `schema.table`, if an entry of `table.include.list` names one table plainly. */
export const plainTable = (entry: string): string | undefined =>
  /^\w+\\?\.\w+$/.test(entry) ? entry.replace('\\', '') : undefined

export function quotedTable(config: Config, table: string): string {
  const quote = isPostgres(config) ? '"' : '`'
  return `${quote}${table.replace('.', `${quote}.${quote}`)}${quote}`
}

/** The keys that make the snapshot read these tables with these statements. */
export const withStatements = (statements: [table: string, sql: string][]): Config => ({
  [OVERRIDES]: statements.map(([table]) => table).join(),
  ...Object.fromEntries(statements.map(([table, sql]) => [`${OVERRIDES}.${table}`, sql])),
})

/** A table that is listed by a pattern has no statement of its own, and is read until the trial ends. */
function limitedStatements(config: Config): Config {
  const own = splitList(config[OVERRIDES])
  const tables = new Set([...own, ...splitList(config['table.include.list']).flatMap((each) => plainTable(each) ?? [])])
  const from = (table: string): string =>
    own.includes(table)
      ? `(${config[`${OVERRIDES}.${table}`]?.replace(/[\s;]+$/, '')}) AS t`
      : quotedTable(config, table)
  return tables.size === 0
    ? {}
    : withStatements([...tables].map((table) => [table, `SELECT * FROM ${from(table)} LIMIT ${ROWS_PER_TABLE}`]))
}

/** These would reach the real connector's slot, history or signals, or write to the database. */
const SHARED =
  /^(signal|notification|heartbeat|schema\.history|slot|publication)\.|^(read\.only|provide\.transaction\.metadata|snapshot\.include\.collection\.list|snapshot\.delay\.ms)$/

export function asDebeziumTrial(config: Config, names: RunNames): Config {
  const id = names.connector.slice(-20)
  const own: Config = isPostgres(config)
    ? { 'slot.name': `patchbay_${id}`, 'publication.name': `patchbay_${id}`, 'publication.autocreate.mode': 'disabled' }
    : {
        'schema.history.internal': 'io.debezium.relational.history.MemorySchemaHistory',
        'schema.history.internal.store.only.captured.tables.ddl': 'true',
        'include.schema.changes': 'false',
      }
  return {
    ...withoutKeys(config, SHARED),
    ...own,
    ...limitedStatements(config),
    'snapshot.mode': 'initial_only',
    'snapshot.locking.mode': 'none',
    // By default Debezium tries a statement that fails again for ever, and shows as running.
    'errors.max.retries': '0',
    'notification.enabled.channels': 'sink',
    'notification.sink.topic.name': notificationTopic(names),
    // With the names of the real connector's metrics, the task would wait a minute for them, and remove them at its end.
    'custom.metric.tags': `trial=${id}`,
  }
}

const notificationSchema = z.object({
  id: z.string(),
  type: z.string(),
  additional_data: z.record(z.string(), z.string().nullable()).nullish(),
})
export type Notification = z.infer<typeof notificationSchema>

/** Reads a notification as JSON, with or without its schema. */
export function readNotification(text: string): Notification | undefined {
  const json = tryJson(text) as { payload?: unknown } | null | undefined
  return notificationSchema.safeParse(json?.payload ?? json).data
}

/** The entries of the table list that match no table. Undefined until the snapshot has ended. */
export function unmatchedTables(config: Config, notifications: Notification[]): string[] | undefined {
  if (!notifications.some(({ type }) => type === 'COMPLETED')) return undefined
  const scanned = notifications.flatMap((each) => each.additional_data?.scanned_collection ?? [])
  return splitList(config['table.include.list']).filter((entry) => {
    const pattern = readRegex(`(?i)${entry}`)
    return pattern && !scanned.some((table) => pattern.matches(table))
  })
}
