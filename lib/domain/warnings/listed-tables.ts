import { splitList } from '@/lib/domain/connector/config'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { route, routingWork } from '@/lib/domain/policy/routing'
import type { PolicyInput } from '@/lib/domain/policy/rule'

export interface ListedTable {
  table: string
  /** Where its rows can arrive, in lower case: Debezium matches its list without regard to case. */
  topics: string[]
}

const PLAIN_NAME = /^[\w-]+(\\?\.[\w-]+)*$/
/** Each table is followed through the routers, and held against each pattern of the snapshot's own list. */
const MAX_WORK = 20_000
const COPIES_ROWS = ['', 'initial', 'initial_only', 'always', 'when_needed', 'exported']

/** The tables that a Debezium source names one by one and copies in its snapshot, where their topics can be foreseen. */
export function listedTables(subject: PolicyInput): ListedTable[] {
  const { config, className } = subject
  const at = (key: string): string => config[key]?.trim() ?? ''
  const prefix = at('topic.prefix')
  if (!className.startsWith('io.debezium.connector.') || !prefix) return []
  if (!COPIES_ROWS.includes(at('snapshot.mode').toLowerCase())) return []
  if (at('topic.naming.strategy') || at('topic.delimiter')) return []

  // SQL Server's topics also hold the database, which its list does not.
  const starts = className.includes('.sqlserver.')
    ? splitList(config['database.names']).map((database) => `${prefix}.${database}`)
    : [prefix]
  const copied = splitList(config['snapshot.include.collection.list'])
  const names = new Set(copied.map((entry) => entry.replaceAll('\\', '').toLowerCase()))
  const patterns = copied.filter((entry) => !PLAIN_NAME.test(entry)).map((entry) => readRegex(`(?i)${entry}`))
  const isCopied = (table: string): boolean =>
    copied.length === 0 || names.has(table.toLowerCase()) || patterns.some((regex) => regex?.matches(table))
  const isSignals = (table: string): boolean =>
    `.${at('signal.data.collection')}`.toLowerCase().endsWith(`.${table.toLowerCase()}`)

  const listed = splitList(config['table.include.list'] ?? config['collection.include.list'])
  if (listed.length * (patterns.length + starts.length * routingWork(subject)) > MAX_WORK) return []
  const tables = listed
    .filter((entry) => PLAIN_NAME.test(entry))
    .map((entry) => entry.replaceAll('\\', ''))
    .filter((table) => !isSignals(table) && isCopied(table))
  return [...new Set(tables)].flatMap((table) => {
    const unrouted = starts.map((start) => ({ key: 'topic.prefix', text: `${start}.${table}`, open: false }))
    const routed = route(subject, unrouted)
    const foreseen = routed.length > 0 && routed.every(({ open }) => !open)
    return foreseen ? { table, topics: routed.map(({ text }) => text.toLowerCase()) } : []
  })
}
