import { keepsNames, mirrorRoute } from '@/lib/domain/catalog/mirror/route'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { Config } from '@/lib/domain/connector/config'
import { TOPIC_NAME } from '@/lib/domain/connector/names'
import { patternsIn, readRegex, type Start } from '@/lib/domain/patterns/java-regex'
import { hasRouters } from '@/lib/domain/policy/routing'
import type { PolicyInput } from '@/lib/domain/policy/rule'
import { isTopicKey } from '@/lib/domain/policy/topic-keys'
import { readTopics, schemaChanges, sourceTopics, writtenTopics } from '@/lib/domain/policy/topic-uses'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** One topic or, with `fits`, any that a pattern stands for. */
export interface TopicRef {
  label: string
  fits?: (topic: string) => boolean
}

/** What a config says about the topics of Connect's own Kafka cluster. */
export interface TopicUsage {
  direction: PolicyInput['direction']
  reads: TopicRef[]
  writes: TopicRef[]
  /** Whether a source with this config can write a topic. Undefined if the config does not tell. */
  mayWrite?: (topic: string) => boolean
  /** Whether Connect may know of more topics, and can be asked without revealing a reference or a secret. */
  askConnect: boolean
}

const SHAPES_NAMES = /topic|^transforms\.|\.alias$|^replication\.policy\.|\.kcql$/i

/** `${topic}` is a router's placeholder. A reference names its provider before a colon. */
const isOpaque = (value: string): boolean => value === HIDDEN || (value.includes('${') && value.includes(':'))

/** The part of a config that can bear on the names of its topics. */
export const namingEntries = (config: Config): [key: string, value: string][] =>
  Object.entries(config).filter(([key]) => isTopicKey(key) || SHAPES_NAMES.test(key))

/** Whether the names of a connector's topics could show a hidden value, or what a reference stands for. */
export const topicsRevealValues = (config: Config): boolean =>
  namingEntries(config).some(([, value]) => isOpaque(value))

function topicRefsOf(starts: Start[]): TopicRef[] {
  return starts
    .filter(({ text }) => TOPIC_NAME.test(text))
    .map(({ text, open }) => (open ? { label: `${text}*`, fits: (topic) => topic.startsWith(text) } : { label: text }))
}

/** What MirrorMaker reads is on another cluster, so only its copies are drawn. */
function copiesOf(config: Config): TopicRef[] {
  const route = mirrorRoute(config)
  if (!route) return []
  const alias = config['source.cluster.alias']?.trim() ?? 'source'
  const prefix = keepsNames(config) ? '' : alias + (config['replication.policy.separator'] || '.')
  const fits = (topic: string): boolean => route.copyOf(topic.slice(prefix.length)) === topic
  const patterns = patternsIn(config.topics ?? '.*')
  const names = patterns.map((pattern) => prefix + pattern.replaceAll('\\.', '.'))
  if (names.every((name) => TOPIC_NAME.test(name))) return names.filter(fits).map((label) => ({ label }))
  return [{ label: `${prefix}(${patterns.join('|')})`, fits }]
}

/** Heartbeats go to topics that no key names. */
export const HEARTBEATS = /^__|(^|\W|_)heartbeats$/

const among =
  (refs: TopicRef[]) =>
  (topic: string): boolean =>
    HEARTBEATS.test(topic) || refs.some(({ label, fits }) => (fits ? fits(topic) : label === topic))

function mayWriteOf(subject: PolicyInput): TopicUsage['mayWrite'] {
  if (subject.direction !== 'source' || sourceTopics(subject).length === 0) return undefined
  const starts = [...writtenTopics(subject), ...schemaChanges(subject)]
  const refs = topicRefsOf(starts)
  // A start that gives no topic name, such as that of a topic which is taken from the record, could be any topic.
  return refs.length === starts.length ? among(refs) : undefined
}

export function topicUsageOf(subject: PolicyInput): TopicUsage {
  const { config, direction } = subject
  const discreet = topicsRevealValues(config)
  const mirror = mirrorKind(config)
  if (mirror) {
    const writes = mirror === 'Source' ? copiesOf(config) : []
    const mayWrite = writes.length > 0 && !hasRouters(subject) ? among(writes) : undefined
    return { direction, reads: [], writes, mayWrite, askConnect: !discreet }
  }

  const writes = topicRefsOf(writtenTopics(subject))
  const pattern = direction === 'sink' && config['topics.regex']?.trim()
  if (!pattern) {
    const reads = topicRefsOf(readTopics(subject).filter(({ open }) => !open))
    return { direction, reads, writes, mayWrite: mayWriteOf(subject), askConnect: direction === 'source' && !discreet }
  }
  const fits = isOpaque(pattern) ? undefined : readRegex(pattern)?.matches
  return { direction, reads: fits ? [{ label: pattern, fits }] : [], writes, askConnect: !fits && !discreet }
}
