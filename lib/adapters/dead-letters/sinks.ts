import { isSink, type SampledCluster } from '@/lib/adapters/lag/sinks'
import { claimOf, seenKey, type StatusTable } from '@/lib/adapters/records/status'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import type { Config } from '@/lib/domain/connector/config'
import { TOPIC_NAME } from '@/lib/domain/connector/names'

export interface Sink {
  name: string
  config: Config
}

/** Why there is no dead-letter topic that Patchbay could look at, if so. */
export function deadLetterProblem(config: Config): string | undefined {
  const topic = deadLetterTopicOf(config)
  if (!topic) return 'This sink has no dead-letter topic.'
  if (!TOPIC_NAME.test(topic))
    return 'Its dead-letter topic is named by a reference or a secret, which Patchbay does not resolve.'
  if (config['producer.override.bootstrap.servers']?.trim()) return 'It writes its dead letters to brokers of its own.'
  return undefined
}

/** By dead-letter topic, the sinks that Connect has, managed or not, with the config that was last applied. */
export function sinksByTopic(status: StatusTable, cluster: SampledCluster): Map<string, Sink[]> {
  const sinks = new Map<string, Sink[]>()
  const prefix = seenKey(cluster.name, '')
  for (const [key, seen] of status.entries()) {
    if (seen.kind !== 'seen' || !seen.value.exists || !key.startsWith(prefix)) continue
    const name = key.slice(prefix.length)
    const config = claimOf(status, cluster.name, name)?.record.config ?? seen.value.config
    if (!config || deadLetterProblem(config) || !isSink(cluster, config)) continue
    const topic = deadLetterTopicOf(config)
    if (!sinks.has(topic)) sinks.set(topic, [])
    sinks.get(topic)!.push({ name, config })
  }
  return sinks
}
