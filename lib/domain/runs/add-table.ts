import type { KafkaCluster } from '@/lib/domain/catalog/mirror/fill-in'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { isPostgres, quotedTable, withStatements } from './debezium-trial'
import { aliasesOf, withoutKeys } from './run-config'
import { isDebeziumSource, trialRefusal } from './support'

/** Adding a table to a Debezium source, whose rows an incremental snapshot then copies on a signal through Kafka. */

export const TABLES = 'table.include.list'
export const SIGNAL_TOPIC = 'signal.kafka.topic'
export const SIGNAL_BROKERS = 'signal.kafka.bootstrap.servers'
const NOTIFICATION_TOPIC = 'notification.sink.topic.name'

export const capturesTable = (config: Config, table: string): boolean =>
  splitList(config[TABLES]).some((entry) => readRegex(`(?i)${entry}`)?.matches(table))

export function addTableRefusal(config: Config): string | undefined {
  if (!isDebeziumSource(config) || !config['topic.prefix']?.trim())
    return "Tables can be added only to Debezium's PostgreSQL and MySQL sources, from version 2."
  if (!config[TABLES]?.trim())
    return `The connector has no ${TABLES}, so it already captures every table that is not excluded.`
  if (config['snapshot.mode']?.trim() === 'always')
    return 'The connector copies every table at each start, so just add the table to its list.'
  return config['snapshot.mode']?.trim() === 'initial_only'
    ? 'The connector stops after its snapshot, and so takes no signal.'
    : trialRefusal(config, 'source')
}

/** Notifications pass through the transforms, and would fail any that expects a row. */
const passesNotifications = (config: Config): boolean =>
  aliasesOf(config).every((alias) =>
    /(^|\.)ExtractNewRecordState$/.test(config[`transforms.${alias}.type`]?.trim() ?? ''),
  )

/** The topic in which Debezium reports on its snapshots, if Patchbay can follow it. */
export const reportsTo = (config: Config): string | undefined =>
  splitList(config['notification.enabled.channels']).includes('sink') && passesNotifications(config)
    ? config[NOTIFICATION_TOPIC]?.trim()
    : undefined

const withItem = (config: Config, key: string, item: string): Config => ({
  [key]: [...new Set([...splitList(config[key]), item])].join(),
})

/**
 * The config with the table, and with whatever it lacks to take signals. The new topics' names have a dash after the
 * prefix, so that a sink that reads `prefix\..*` does not take them for tables.
 */
export function withTable(config: Config, table: string, kafka: KafkaCluster | undefined): Config {
  const prefix = config['topic.prefix']!.trim()
  const login = Object.entries(kafka?.properties ?? {}).map(([key, value]) => [`signal.consumer.${key}`, value])
  // The login goes only into a connection that the config has no say in.
  const connects = Object.keys(config).some((key) => /^\s*signal\.consumer\.(bootstrap|security|sasl|ssl)\./.test(key))
  const lends = kafka && !config[SIGNAL_BROKERS] && !connects
  const signals: Config = {
    [SIGNAL_TOPIC]: `${prefix}-signals`,
    'signal.kafka.groupId': `${prefix}-signals`,
    ...(lends && { [SIGNAL_BROKERS]: kafka.brokers.join(), ...Object.fromEntries(login) }),
    'signal.kafka.poll.timeout.ms': '500',
    'signal.poll.interval.ms': '1000',
    // Without this, the snapshot needs a table of its own to write to.
    ...(!config['signal.data.collection'] && { 'read.only': 'true' }),
  }
  const notifies = passesNotifications(config)
  const channels = { 'signal.enabled.channels': config['signal.data.collection'] ? 'source' : '', ...config }
  return {
    ...signals,
    ...(notifies && { [NOTIFICATION_TOPIC]: `${prefix}-notifications` }),
    ...config,
    ...withItem(channels, 'signal.enabled.channels', 'kafka'),
    ...(notifies && withItem(config, 'notification.enabled.channels', 'sink')),
    ...(!capturesTable(config, table) && withItem(config, TABLES, table)),
  }
}

export const signalOf = (id: string, tables: string[]): string =>
  JSON.stringify({
    id,
    type: 'execute-snapshot',
    data: { type: 'incremental', 'data-collections': tables.map((table) => table.replace('.', '\\.')) },
  })

const OBSTACLES = {
  patchbay_no_key: (table: string) =>
    `${table} has no primary key. Debezium cannot backfill it, and PostgreSQL would refuse your application's updates of it once it is published.`,
  patchbay_unpublished: (table: string) =>
    `${table} is not in the connector's publication, and the connector cannot add it. That takes publication.autocreate.mode=filtered, and a user who owns the table and the publication.`,
  patchbay_old_server: () => 'A backfill without a signalling table needs PostgreSQL 13 or later.',
}

/** The snapshot's statement is the only SQL that Debezium runs for us, so this one fails with a word for what is wrong. */
function postgresCheck(config: Config, table: string): string {
  const [schema, name] = table.split('.')
  const oid = `'${quotedTable(config, table)}'::regclass`
  const publication = `pubname = '${(config['publication.name']?.trim() || 'dbz_publication').replaceAll("'", "''")}'`
  const published = `EXISTS (SELECT 1 FROM pg_publication_tables WHERE ${publication} AND schemaname = '${schema}' AND tablename = '${name}')`
  const owned = `(SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = ${oid}) AND (SELECT pg_has_role(pubowner, 'USAGE') FROM pg_publication WHERE ${publication})`
  const verdict = [
    `WHEN NOT EXISTS (SELECT 1 FROM pg_index WHERE indrelid = ${oid} AND indisprimary) THEN 'patchbay_no_key'`,
    `WHEN (${config['publication.autocreate.mode']?.trim() === 'filtered' ? owned : published}) IS NOT TRUE THEN 'patchbay_unpublished'`,
    config['signal.data.collection']
      ? ''
      : `WHEN current_setting('server_version_num')::int < 130000 THEN 'patchbay_old_server'`,
  ]
  return `SELECT * FROM ${quotedTable(config, table)} WHERE (SELECT CASE ${verdict.join(' ')} ELSE '1' END)::int = 1`
}

/** A config whose trial reads only this table, and fails if adding it would harm the connector or the database. */
export const tableCheckConfig = (config: Config, table: string): Config => ({
  ...withoutKeys(config, /^(transforms|predicates|snapshot\.select\.statement\.overrides)(\.|$)/),
  [TABLES]: table,
  ...(isPostgres(config) && withStatements([[table, postgresCheck(config, table)]])),
})

/** The statement is quoted in the trace too, but with single quotes around its words. */
export const tableObstacle = (trace: string, table: string): string | undefined =>
  Object.entries(OBSTACLES).find(([word]) => trace.includes(`"${word}"`))?.[1](table)
