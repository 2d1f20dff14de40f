import { splitList, type Config } from '@/lib/domain/connector/config'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { HIDDEN, isSealed } from '@/lib/domain/secrets/secrets'

const GROUP = 'consumer.override.group.id'
const RESET = 'consumer.override.auto.offset.reset'
const MAX_TOPIC_NAME = 249

/** What a sink's config says that it consumes, and as which group. */
export interface Subscription {
  group: string
  /** Whether `topics` needs the names of the cluster's topics. */
  byPattern: boolean
  /** Undefined for a pattern that we cannot read. It is worked out once for each list. */
  topics(known: readonly string[]): string[] | undefined
  /** Whether it reads a partition with no commit from the start, as Connect's sinks do by default. */
  fromStart: boolean
  /** Why its lag cannot be measured. */
  problem?: string
}

const isOpaque = (value = ''): boolean => value.includes('${') || isSealed(value) || value === HIDDEN

function problemOf(config: Config): string | undefined {
  const opaque = [GROUP, 'topics', 'topics.regex'].find((key) => isOpaque(config[key]))
  if (opaque) return `Its ${opaque} is a reference or a secret, which Patchbay does not resolve.`
  if (config['consumer.override.bootstrap.servers']?.trim()) return 'It reads from brokers of its own.'
  return undefined
}

export function subscriptionOf(name: string, config: Config): Subscription {
  const group = isOpaque(config[GROUP]) ? HIDDEN : config[GROUP]?.trim() || `connect-${name}`
  const problem = problemOf(config)
  const fromStart = /^(earliest)?$/i.test(config[RESET]?.trim() ?? '')
  const pattern = config['topics.regex']?.trim()
  if (problem || !pattern) {
    const named = [...new Set(splitList(config.topics))].filter(({ length }) => length <= MAX_TOPIC_NAME)
    return { group, problem, fromStart, byPattern: false, topics: () => named }
  }
  const matches = readRegex(pattern)?.matches
  let last: { known: readonly string[]; topics: string[] } | undefined
  return {
    group,
    fromStart,
    byPattern: matches !== undefined,
    topics(known) {
      // A consumer's pattern leaves out Kafka's own topics.
      if (matches && last?.known !== known)
        last = { known, topics: known.filter((topic) => !topic.startsWith('__') && matches(topic)) }
      return last?.topics
    },
  }
}
