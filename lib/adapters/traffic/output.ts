import type { Settings } from '@/lib/adapters/settings/schema'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import { endsOf, sameCluster } from '@/lib/domain/catalog/mirror/route'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { Config } from '@/lib/domain/connector/config'
import { TOPIC_NAME } from '@/lib/domain/connector/names'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { hasRouters } from '@/lib/domain/policy/routing'
import type { ClusterPolicy, PolicyInput } from '@/lib/domain/policy/rule'
import { HIDDEN, isSealed } from '@/lib/domain/secrets/secrets'
import { recordTopics } from '@/lib/domain/topics/source-topics'
import { topicsRevealValues, topicUsageOf } from '@/lib/domain/topics/topic-usage'

const BROKERS = 'producer.override.bootstrap.servers'
const STEP_OPTION = /^transforms\.[^.]+\.(?!type$)/

/** Where a connector's producer writes: a source's records, or a sink's dead letters. */
export interface Output {
  /** The alias in `kafkaClusters`, or undefined for the registry's Kafka. */
  kafka?: string
  /** Whether `topics` needs the names of that Kafka's topics. */
  byPattern: boolean
  topics(known: readonly string[]): string[]
  /** Why it cannot be measured. */
  problem?: string
}

const NONE: string[] = []
const fixed = (kafka: string | undefined, topics: string[]): Output => ({
  kafka,
  byPattern: false,
  topics: () => topics,
})
const unknown = (problem: string): Output => ({ ...fixed(undefined, NONE), problem })
const addresses = (list: string): string[] => endsOf({ [BROKERS]: list }).to

/** Undefined for brokers that the settings do not have. Patchbay never connects to an address from a config. */
function kafkaOf({ kafka, kafkaClusters, clusters }: Settings, cluster: string, config: Config) {
  const own = clusters[cluster]!.kafka
  if (!config[BROKERS]?.trim()) return { alias: own }
  const wanted = addresses(config[BROKERS])
  return [own, undefined, ...Object.keys(kafkaClusters)]
    .map((alias) => ({ alias }))
    .find(({ alias }) => sameCluster(wanted, addresses((alias ? kafkaClusters[alias]! : kafka).brokers.join())))
}

export function deadLetterOutput(settings: Settings, cluster: string, config: Config): Output | undefined {
  const topic = deadLetterTopicOf(config)
  if (!TOPIC_NAME.test(topic)) return undefined
  const kafka = kafkaOf(settings, cluster, config)
  return { ...fixed(kafka?.alias, [topic]), problem: kafka ? undefined : 'It writes to brokers of its own.' }
}

function subjectOf(policy: ClusterPolicy, name: string, config: Config): PolicyInput {
  return { ...policyInput(policy, { name, team: null, config, secretKeys: new Set() }), direction: 'source' }
}

/** `reported` are the topics that Connect has seen it write. Without them, those that fit its config stand in. */
export function sourceOutput(
  settings: Settings,
  policy: ClusterPolicy,
  { name, config: stored, reported }: { name: string; config: Config; reported?: string[] },
): Output {
  const config = Object.fromEntries(
    Object.entries(stored).map(([key, value]) => [key, isSealed(value) ? HIDDEN : value]),
  )
  const subject = subjectOf(policy, name, config)
  // The options of a transform that routes nothing have no bearing on the topics.
  const naming = Object.entries(config).filter(([key]) => !STEP_OPTION.test(key))
  if (topicsRevealValues(config) && (hasRouters(subject) || topicsRevealValues(Object.fromEntries(naming))))
    return unknown('Its topics depend on a reference or a secret, which Patchbay does not resolve.')
  const kafka = kafkaOf(settings, policy.cluster, config)
  if (!kafka) return unknown('It writes to a Kafka cluster that is not among the kafkaClusters of the settings.')

  const { topics, complete } = recordTopics(subject, reported ?? [])
  // Heartbeats and checkpoints are all that these two connectors write.
  const keepsBooks = (mirrorKind(config) ?? 'Source') !== 'Source'
  if (complete || reported) return fixed(kafka.alias, keepsBooks ? (reported ?? topics) : topics)
  const patterns = topicUsageOf(subject).writes.flatMap(({ fits }) => fits ?? [])
  if (patterns.length === 0)
    return unknown('Its config does not name its topics, and Connect has not said which it writes.')
  let last: { known: readonly string[]; fitting: string; topics: string[] } | undefined
  return {
    kafka: kafka.alias,
    byPattern: true,
    topics(known) {
      if (last?.known === known) return last.topics
      const fitting = known.filter((topic) => patterns.some((fits) => fits(topic)))
      const same = last?.fitting === fitting.join() ? last.topics : undefined
      last = { known, fitting: fitting.join(), topics: same ?? recordTopics(subject, fitting).topics }
      return last.topics
    },
  }
}
