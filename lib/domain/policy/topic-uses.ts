import { keepsNames } from '@/lib/domain/catalog/mirror/route'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { ANYTHING, startsOf } from '@/lib/domain/patterns/java-regex'
import { referencesIn } from '@/lib/domain/secrets/references'
import { selectedBy } from './mirror-lists'
import { route, type TopicDestination, type TopicUse } from './routing'
import type { PolicyInput } from './rule'
import { isCamel } from './rules/camel'
import { DEFAULT_TOPICS, topicInKey, topicRole, type TopicRole } from './topic-keys'

const entriesOf = (config: Config, ...roles: TopicRole[]): [string, string][] =>
  Object.keys(config)
    .filter((key) => roles.includes(topicRole(key)) && config[key]!.trim() !== DEFAULT_TOPICS.get(key))
    .map((key) => [key, config[key]!.trim()])

function named(key: string, list: string | undefined): TopicDestination[] {
  return splitList(list).map((name) => {
    const at = name.search(/[${]/)
    return at < 0 ? { key, text: name, open: false } : { key, text: name.slice(0, at), open: true }
  })
}

const matched = (key: string, pattern: string): TopicUse[] =>
  startsOf(pattern).map((start) => ({ ...start, key, pattern }))

/** Where routers send a topic that passes as long as they leave it alone. */
const rerouted = (input: PolicyInput, text: string, open = false): TopicDestination[] =>
  route(input, [{ key: '', text, open }]).filter(({ key }) => key !== '')

/** Copies are checked without their cluster's alias, and the bookkeeping topics not at all, unless they are rerouted. */
function mirrorWrites(input: PolicyInput): TopicUse[] {
  const { config } = input
  const source = config['source.cluster.alias']?.trim() ?? 'source'
  const alias = keepsNames(config) ? '' : source + (config['replication.policy.separator'] || '.')
  const kind = mirrorKind(config)
  if (kind !== 'Source') return rerouted(input, kind === 'Heartbeat' ? 'heartbeats' : `${source}.checkpoints.internal`)
  const copies = selectedBy(input, 'topics').map((use) => ({ ...use, text: alias + use.text }))
  // Heartbeats are copied whatever the list says.
  const copiesBeats = !/^false$/i.test(config['heartbeats.replication.enabled']?.trim() ?? '')
  const beats = (copiesBeats ? rerouted(input, `${alias}heartbeats`) : []).filter(
    ({ text, open }) => (open || text !== 'heartbeats') && !text.startsWith(`${alias}heartbeats`),
  )
  return [...route(input, copies), ...beats].map((use) =>
    use.text.startsWith(alias) ? { ...use, text: use.text.slice(alias.length) } : use,
  )
}

const delimiterOf = ({ config, className }: PolicyInput): string =>
  /debezium|mongodb/.test(className) ? (config['topic.delimiter'] ?? config['topic.separator'] ?? '.') : ''

/** Empty if the config does not say, in any key that we know, where its records go. */
export function sourceTopics(input: PolicyInput): TopicDestination[] {
  const { config, className } = input
  const destinations = Object.keys(config).flatMap((key): TopicDestination[] => {
    const [role, value] = [topicRole(key), config[key]!]
    if (role === 'main') return named(key, value)
    // With a query, the JDBC source takes its prefix as the whole name.
    if (role === 'prefix')
      return named(key, value).map(({ text, open }) =>
        open ? { key, text, open } : { key, text: text + delimiterOf(input), open: true, continues: !config.query },
      )
    if (!key.endsWith('.kcql')) return named(key, topicInKey(key))
    return [...value.matchAll(/\bINTO\s+`?([^\s`]+)/gi)].flatMap(([, topic]) => named(key, topic))
  })
  const silent = isCamel(className) && splitList(config.topics).length === 0
  return silent ? [...destinations, { key: 'topics', text: 'test', open: false }] : destinations
}

/** Debezium writes changes of schema to the topic that its bare prefix names. That is `payments` for the prefix `payments.`, and passes. */
export function schemaChanges(input: PolicyInput): TopicDestination[] {
  const { config, className, direction } = input
  const writes = direction === 'source' && /debezium/.test(className) && !/postgres|mongodb/i.test(className)
  if (!writes || /^false$/i.test(config['include.schema.changes']?.trim() ?? '')) return []
  const bare = entriesOf(config, 'prefix').flatMap(([key, value]) => named(key, value))
  const isOwn = ({ text }: TopicDestination): boolean =>
    input.rights?.topicPrefixes.includes(text + delimiterOf(input)) ?? false
  return route(input, bare).filter((destination) => !bare.includes(destination) || !isOwn(destination))
}

/** Heartbeats are records like any other. Under their default name they pass, until a router changes how it starts. */
function heartbeats(input: PolicyInput): TopicDestination[] {
  const { config, className } = input
  const prefix = (config['topic.prefix'] ?? config['database.server.name'] ?? '').trim()
  const chosen = entriesOf(config, 'heartbeat-prefix').flatMap(([key, value]) => named(key, `${value}.${prefix}`))
  const beats = /debezium|mongodb/.test(className) && !/^0*$/.test(config['heartbeat.interval.ms']?.trim() ?? '')
  const renamed = entriesOf(config, 'emitted').some(([key, value]) => key.includes('heartbeat') && value !== '')
  if (chosen.length > 0 || !beats) return route(input, chosen)
  const debezium = className.includes('debezium')
  if (renamed && !debezium) return []
  const start = debezium ? '__debezium-heartbeat.' : '__mongodb_heartbeats'
  return rerouted(input, debezium ? start + prefix : start).filter(({ text }) => !text.startsWith(start))
}

export function writtenTopics(input: PolicyInput): TopicUse[] {
  const { config, name, direction } = input
  const inKeys = (role: TopicRole): TopicDestination[] =>
    entriesOf(config, role).flatMap(([key, value]) => named(key, value.replaceAll('${connector}', name)))
  const [beside, emitted] = [inKeys('beside'), inKeys('emitted')]
  if (mirrorKind(config)) return [...mirrorWrites(input), ...beside, ...emitted]
  if (direction === 'sink') return [...beside, ...emitted]
  const sources = sourceTopics(input)
  const routed = sources.length > 0 ? route(input, sources) : rerouted(input, '', true)
  return [...routed, ...beside, ...new Set([...emitted, ...route(input, emitted)]), ...heartbeats(input)]
}

export function readTopics(input: PolicyInput): TopicUse[] {
  const { config, direction } = input
  const kind = mirrorKind(config)
  if (kind) return kind === 'Heartbeat' ? [] : selectedBy(input, 'topics')
  if (direction === 'source') return entriesOf(config, 'signals').flatMap(([key, value]) => named(key, value))
  const pattern = config['topics.regex']?.trim()
  return [...named('topics', config.topics), ...(pattern ? matched('topics.regex', pattern) : [])]
}

/** Every word of a value in a form that we do not know may be a topic's name, as in `orders#container`. */
function wordsIn(key: string, value: string): TopicUse[] {
  if (referencesIn(value).length > 0) return [{ ...ANYTHING, key }]
  if (/regexp?$/i.test(key)) return matched(key, value)
  if (/^(true|false|-?\d+)$/i.test(value)) return []
  const words = value.replace(/\$?\{[\w.-]*\}|\*/g, '$').match(/[\w.$-]+/g) ?? []
  return named(key, words.join()).map((use) => ({ ...use, open: use.open || /prefix$/i.test(key) }))
}

/** The topics in keys that name one for a purpose that we do not know. The connector may read or write them. */
export function mentionedTopics(input: PolicyInput): TopicUse[] {
  const { config, direction } = input
  const sink = direction === 'sink'
  const roles: TopicRole[] = sink ? ['unknown', 'main', 'prefix', 'signals'] : ['unknown', 'unknown-for-sources']
  const checkedElsewhere = (key: string): boolean =>
    key === (sink ? 'topics' : config['topic.replacement'] && 'topic.regex') || key === 'database.server.name'
  const uses = entriesOf(config, ...roles).flatMap(([key, value]) => (checkedElsewhere(key) ? [] : wordsIn(key, value)))
  return sink ? uses : [...new Set([...uses, ...route(input, uses)])]
}
