import { mirrorKind } from '@/lib/catalog/mirror-sides'
import { keepsNames } from '@/lib/catalog/mirror-route'
import { byKey } from '@/lib/connector/by-key'
import { splitList, type Config } from '@/lib/connector/config'
import type { Subject } from './finding'
import { startsOf } from './pattern-starts'
import { route, type Landing } from './routing'
import { isCamel } from './rules/camel'

export interface TopicUse extends Landing {
  /** The pattern that it comes from, if any. */
  pattern?: string
}

/** Where a source's records go before its transforms. Keys such as `cps.topic` name another system's topics. */
const MAIN = /^(topics?|topic\.name|(output|target|destination)\.topic|(\w+\.)?kafka\.topics?(\.name)?)$/
const PREFIX = /^(topic\.prefix|kafka\.topic\.prefix|database\.server\.name)$/
/** Topics that a connector writes beside its records. */
const BESIDE =
  /^(?!camel\.|transforms\.).{0,100}(history|dead\.?letter|dlq|reporter|errors?|success|heartbeat|notification|offsets\.storage).{0,40}\.topic(\.name)?$|^topic\.heartbeat\.name$/
const HEARTBEAT_PREFIX = /^(topic\.heartbeat|heartbeat\.topics)\.prefix$/
const SIGNALS = 'signal.kafka.topic'

export const isTopicKey = byKey(
  (key) => key === 'topics.regex' || [MAIN, PREFIX, BESIDE, HEARTBEAT_PREFIX].some((pattern) => pattern.test(key)),
)

const topicEntries = (config: Config): [string, string][] =>
  Object.keys(config)
    .filter((key) => isTopicKey(key) || key.endsWith('.kcql'))
    .map((key) => [key, config[key]!])

function named(key: string, list: string | undefined): Landing[] {
  return splitList(list).map((name) => {
    const at = name.search(/[${]/)
    return at < 0 ? { key, text: name, open: false } : { key, text: name.slice(0, at), open: true }
  })
}

const matched = (key: string, pattern: string): TopicUse[] =>
  startsOf(pattern).map((start) => ({ ...start, key, pattern }))

const mirrored = ({ config }: Subject): TopicUse[] =>
  splitList(config.topics?.trim() || '.*').flatMap((pattern) => matched('topics', pattern))

/** Copies are judged without their cluster's alias, and the bookkeeping topics not at all, unless they are rerouted. */
function mirrorWrites(subject: Subject): TopicUse[] {
  const { config } = subject
  const source = config['source.cluster.alias']?.trim() ?? 'source'
  const alias = keepsNames(config) ? '' : source + (config['replication.policy.separator'] || '.')
  const kind = mirrorKind(config)
  if (kind !== 'Source') {
    const text = kind === 'Heartbeat' ? 'heartbeats' : `${source}.checkpoints.internal`
    return route(subject, [{ key: '', text, open: false }]).filter(({ key }) => key !== '')
  }
  const copies = mirrored(subject).map((use) => ({ ...use, text: alias + use.text }))
  return route(subject, copies).map((use) =>
    use.text.startsWith(alias) ? { ...use, text: use.text.slice(alias.length) } : use,
  )
}

/** Empty if the config does not say, in any key that we know, where its records go. */
export function sourceTopics({ config, className }: Subject): Landing[] {
  const delimiter = /debezium|mongodb/.test(className)
    ? (config['topic.delimiter'] ?? config['topic.separator'] ?? '.')
    : ''
  const landings = topicEntries(config).flatMap(([key, value]): Landing[] => {
    if (PREFIX.test(key))
      return named(key, value).map(({ text, open }) => ({ key, text: open ? text : text + delimiter, open: true }))
    if (key.endsWith('.kcql'))
      return [...value.matchAll(/\bINTO\s+`?([^\s`]+)/gi)].flatMap(([, topic]) => named(key, topic))
    return MAIN.test(key) && key !== SIGNALS ? named(key, value) : []
  })
  const silent = isCamel(className) && splitList(config.topics).length === 0
  return silent ? [...landings, { key: 'topics', text: 'test', open: false }] : landings
}

export function writtenTopics(subject: Subject): TopicUse[] {
  const { config, name, direction } = subject
  const beside = topicEntries(config).flatMap(([key, value]) => {
    if (BESIDE.test(key)) return named(key, value.replaceAll('${connector}', name))
    // Debezium's own heartbeat topic ends in the connector's prefix, which is judged.
    if (!HEARTBEAT_PREFIX.test(key) || value.trim() === '__debezium-heartbeat') return []
    return named(key, `${value.trim()}.${config['topic.prefix'] ?? config['database.server.name'] ?? ''}`)
  })
  if (mirrorKind(config)) return [...mirrorWrites(subject), ...beside]
  if (direction === 'sink') return beside
  const sources = sourceTopics(subject)
  const routed = route(subject, sources.length > 0 ? sources : [{ key: '', text: '', open: true }])
  return [...routed.filter(({ key }) => key !== ''), ...beside]
}

export function readTopics(subject: Subject): TopicUse[] {
  const { config, direction } = subject
  const kind = mirrorKind(config)
  if (kind) return kind === 'Heartbeat' ? [] : mirrored(subject)
  if (direction === 'source') return named(SIGNALS, config[SIGNALS])
  const pattern = config['topics.regex']?.trim()
  return [...named('topics', config.topics), ...(pattern ? matched('topics.regex', pattern) : [])]
}
