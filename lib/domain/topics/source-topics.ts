import { splitList, type Config } from '@/lib/domain/connector/config'
import { hasRouters } from '@/lib/domain/policy/routing'
import type { PolicyInput } from '@/lib/domain/policy/rule'
import { topicRole } from '@/lib/domain/policy/topic-keys'
import { HEARTBEATS, topicsRevealValues, topicUsageOf } from './topic-usage'

const PLAIN_TABLE = /^[\w-]+(\\?\.[\w-]+)+$/

/** The topic of the one collection that MongoDB's source watches, unless the config changes how topics are named. */
function listedCollection(config: Config): { topics: string[]; complete: boolean } | undefined {
  const parts = ['topic.prefix', 'database', 'collection'].map((key) => config[key]?.trim())
  const renames = ['mapper', 'namespace.map', 'separator', 'suffix'].some((key) => config[`topic.${key}`])
  return renames || topicsRevealValues(config) || !parts.every(Boolean)
    ? undefined
    : { topics: [parts.join('.')], complete: true }
}

/** The topics of the tables that a Debezium source lists by name, or undefined if the list does not tell them. */
function listedTables(subject: PolicyInput): { topics: string[]; complete: boolean } | undefined {
  const { config, className } = subject
  const prefix = config['topic.prefix']?.trim()
  const renames = hasRouters(subject) || config['topic.naming.strategy'] || config['topic.delimiter']
  if (className.startsWith('com.mongodb.') && !renames) return listedCollection(config)
  // SQL Server's topics also hold the database, which its list does not.
  if (!/^io\.debezium\.connector\.(?!sqlserver)/.test(className) || !prefix || renames || topicsRevealValues(config))
    return
  const entries = splitList(config['table.include.list'] ?? config['collection.include.list'])
  const plain = entries.filter((entry) => PLAIN_TABLE.test(entry))
  return {
    topics: plain.map((table) => `${prefix}.${table.replaceAll('\\', '')}`),
    complete: entries.length > 0 && plain.length === entries.length,
  }
}

/** Heartbeats, schema changes, transaction markers and the like hold no rows. */
function isBookkeeping(topic: string, { config, className }: PolicyInput): boolean {
  const prefix = className.startsWith('io.debezium.') ? config['topic.prefix']?.trim() : undefined
  const beats = config['topic.heartbeat.prefix']?.trim()
  const own = prefix ? [prefix, `${prefix}.transaction`, `${prefix}.message`, `${beats}.${prefix}`] : []
  return HEARTBEATS.test(topic) || [...own, ...sideTopics(config)].includes(topic)
}

const sideTopics = (config: Config): string[] =>
  Object.entries(config).flatMap(([key, value]) =>
    ['beside', 'emitted', 'signals'].includes(topicRole(key)) ? [value.trim()] : [],
  )

/** The topics that hold a source's records: those that its config names, and those that Connect has seen it write. */
export function recordTopics(subject: PolicyInput, seen: string[]): { topics: string[]; complete: boolean } {
  const { writes, mayWrite = () => true } = topicUsageOf(subject)
  const refs = writes.filter(({ label }) => !isBookkeeping(label, subject))
  const { topics: named, complete } = listedTables(subject) ?? {
    topics: refs.flatMap(({ label, fits }) => (fits ? [] : [label])),
    complete: refs.length > 0 && refs.every(({ fits }) => !fits),
  }
  const written = seen.filter((topic) => mayWrite(topic) && !isBookkeeping(topic, subject))
  // Debezium matches its list without regard to case, and names the topic as the database spells the table.
  const spelt = named.map(
    (name) =>
      written.find((topic) => topic === name) ??
      written.find((topic) => topic.toLowerCase() === name.toLowerCase()) ??
      name,
  )
  return { topics: [...new Set([...spelt, ...(complete ? [] : written.sort())])], complete }
}
