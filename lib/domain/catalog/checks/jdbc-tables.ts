import type { FieldError } from '@/lib/base/problem'
import { jdbcSink, type TABLE_ROUTERS } from '@/lib/domain/catalog/cards/jdbc-sink'
import { toValues } from '@/lib/domain/catalog/mapping'
import { slotOf, type NamedConfig } from '@/lib/domain/catalog/warnings/replication-slot'
import { connectorClass, splitList, type Config } from '@/lib/domain/connector/config'

/** Which tables Debezium's JDBC sink fills, so that two topics never share one unnoticed. */

const bound = { card: jdbcSink, binding: jdbcSink.bindings[0]! }
const PARTS_KEPT: Record<string, number> = { table: 1, 'schema-table': 2 } satisfies Record<
  keyof typeof TABLE_ROUTERS,
  number
>
const CURE = 'Choose longer names under "Table names"'
/** A fixed start, and then one part with no dot: each topic that it matches ends differently. */
const ONE_SCHEMA = /^([\w-]|\\\.)+\\\.(\[\^\.\]|\\w)[+*]$/

const nameFormat = (config: Config): string => config['collection.name.format']?.trim() || '${topic}'

/** How many parts of a topic's name the card's router keeps. Undefined if the config has no such router. */
function partsKept(config: Config): number | undefined {
  if (connectorClass(config) !== bound.binding.class || !splitList(config.transforms).includes('tableName')) return
  return PARTS_KEPT[toValues(bound, config).naming!]
}

/** The table of each listed topic. Empty if the names are not the card's own doing. */
function tablesOf(config: Config): [topic: string, table: string][] {
  const parts = partsKept(config)
  if (!parts || nameFormat(config).includes('${source.')) return []
  return [...new Set(splitList(config.topics))].map((topic) => [
    topic,
    nameFormat(config).replaceAll('${topic}', topic.split('.').slice(-parts).join('_')),
  ])
}

/** A format without `${topic}` sends every topic to one table on purpose. */
export function checkTables(config: Config): FieldError[] {
  if (!partsKept(config) || !nameFormat(config).includes('${topic}')) return []
  const pattern = config['topics.regex']?.trim()
  if (pattern && !ONE_SCHEMA.test(pattern)) {
    const message = `Two topics that this matches could fill one table. Match one schema, as in shop\\.public\\.[^.]+, or choose the whole topic under "Table names".`
    return [{ key: 'topics.regex', message }]
  }
  const tables = tablesOf(config).map(([, table]) => table)
  const second = tables.findIndex((table, at) => tables.indexOf(table) < at)
  if (second < 0) return []
  const message = `Topics ${tables.indexOf(tables[second]!) + 1} and ${second + 1} of this list would fill one table, and overwrite each other's rows. ${CURE}.`
  return [{ key: 'topics', message }]
}

const databaseOf = (config: Config): string => config['connection.url']?.trim().split('?')[0] ?? ''

/** Whether a Debezium PostgreSQL source reads the database that this sink writes to. */
function readsDatabase(source: Config, database: string): boolean {
  const server = slotOf(source)?.server
  const addresses = server ? [server, server.replace(/:5432$/, '')] : []
  return addresses.some((address) => database === `jdbc:postgresql://${address}/${source['database.dbname']?.trim()}`)
}

export function warnTables(config: Config, others: () => Iterable<NamedConfig>): FieldError[] {
  const [own, database] = [tablesOf(config), databaseOf(config)]
  if (own.length === 0 || !database) return []
  for (const { name, config: other } of others()) {
    const theirs = databaseOf(other) === database ? tablesOf(other) : []
    if (own.some(([topic, table]) => theirs.some((each) => each[1] === table && each[0] !== topic))) {
      const message = `The connector "${name}" fills a table of the same name in this database from another topic, so the two would overwrite each other's rows. ${CURE}.`
      return [{ key: 'topics', message }]
    }
    const isOrigin = ([topic, table]: [string, string]): boolean =>
      [`public.${table}`, table].some((qualified) => topic === `${other['topic.prefix']?.trim()}.${qualified}`)
    if (readsDatabase(other, database) && own.some(isOrigin)) {
      const message = `The connector "${name}" reads these records from the very table that they would be written to, so they would circle without end. Name another database, or another schema under "Table name format".`
      return [{ key: 'connection.url', message }]
    }
  }
  return []
}
