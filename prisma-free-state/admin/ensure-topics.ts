import { UnsafeTopicError, type TopicDefect } from '@/prisma-free-state/errors'
import type { AdminClient, TopicDefinition } from '@/prisma-free-state/kafkajs/admin-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { createTopics, defineTopic } from './create-topics'
import type { TopicSpec } from './types'
import { retryWhileSettling, withAdmin } from './with-session'

export function listTopics(options: StoreOptions, signal: AbortSignal): Promise<string[]> {
  return withAdmin(options, signal, 'Kafka did not list its topics', async (admin) => (await admin.listTopics()).sort())
}

export function ensureTopics(options: StoreOptions, specs: TopicSpec[], signal: AbortSignal): Promise<void> {
  const unique = [...new Map(specs.map((spec) => [spec.name, spec])).values()]
  return withAdmin(options, signal, 'Kafka did not create or describe the topics', async (admin, session) => {
    const existing = new Set(await admin.listTopics())
    const missing = unique.filter(({ name }) => !existing.has(name))
    if (missing.length > 0) {
      const { brokers } = await admin.describeCluster()
      // Losing the race to another creator is no error, and its topics are inspected like any others.
      const topics = missing.map((spec) => topicConfig(spec, brokers))
      await createTopics(admin, topics, options.log)
    }
    if (unique.length > 0) await retryWhileSettling(session, signal, () => inspect(admin, unique))
  })
}

export function topicConfig(spec: TopicSpec, brokers: number): TopicDefinition {
  const configs: TopicDefinition['configs'] =
    spec.holds === 'state'
      ? { 'cleanup.policy': 'compact', 'retention.ms': '-1' }
      : { 'cleanup.policy': 'delete', 'retention.ms': String(spec.retentionMs) }
  if (spec.holds === 'state' && spec.segmentMs !== undefined) configs['segment.ms'] = String(spec.segmentMs)
  return defineTopic(spec.name, { partitions: 1, configs }, brokers)
}

async function inspect(admin: AdminClient, specs: TopicSpec[]): Promise<void> {
  const partitions = await admin.partitionCounts(specs.map(({ name }) => name))
  const state = specs.filter(({ holds }) => holds === 'state').map(({ name }) => name)
  const defects = [...(await admin.configs(state, ['cleanup.policy']))].flatMap(([topic, configs]) =>
    defectsOf(topic, configs['cleanup.policy']?.value ?? 'delete', partitions.get(topic) ?? 1),
  )
  if (defects.length > 0) throw new UnsafeTopicError(defects)
}

function defectsOf(topic: string, policy: string, partitions: number): TopicDefect[] {
  const defects: TopicDefect[] = []
  if (policy.trim() !== 'compact') {
    defects.push({
      topic,
      kind: 'policy',
      message:
        `Topic ${topic} has cleanup.policy=${policy}, so Kafka may delete records that are still current. ` +
        `Set cleanup.policy=compact: kafka-configs.sh --bootstrap-server <broker> --alter --topic ${topic} ` +
        `--add-config cleanup.policy=compact`,
    })
  }
  if (partitions > 1) {
    defects.push({
      topic,
      kind: 'partitions',
      message:
        `Topic ${topic} has ${partitions} partitions, so the writes to a key have no certain order. Kafka cannot ` +
        `remove partitions: copy the records to a compacted topic with 1 partition, and use that one.`,
    })
  }
  return defects
}
