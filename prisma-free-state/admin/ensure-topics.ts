import kafkajs, { type Admin, type ITopicConfig } from 'kafkajs'
import type { TopicSpec } from './types'
import { backOff } from '@/prisma-free-state/backoff'
import { createTopics } from './create-topics'
import { isDenial, isStoreError, unavailable, UnsafeTopicError, type TopicDefect } from '@/prisma-free-state/errors'
import { Session } from '@/prisma-free-state/kafkajs/session'
import type { StoreOptions } from '@/prisma-free-state/options'

const ADMIN_MS = 12_000
/** Enough tries for a few seconds, in which a new topic's metadata reaches every broker. */
const DESCRIBE_TRIES = 16
/** A listener that expects another protocol gives no reason. */
const HUNG_UP = /Closed connection|ECONNRESET|before secure TLS connection|current SASL state/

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
      const topics = missing.map((spec) => topicConfig(spec, brokers.length))
      await createTopics(admin, topics, options.log)
    }
    if (unique.length > 0) await settled(session, signal, () => inspect(admin, unique))
  })
}

/** Asks again while a new topic, or a new leader, may still be unknown to some broker. */
export async function settled<Result>(
  session: Session,
  signal: AbortSignal,
  ask: () => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await ask()
    } catch (error) {
      if (isStoreError(error) || isDenial(error) || tries === DESCRIBE_TRIES || session.failure) throw error
      await backOff(tries, signal)
    }
  }
}

export function replicationFor(brokers: number): { replicationFactor: number; inSync?: number } {
  return brokers >= 3 ? { replicationFactor: 3, inSync: 2 } : { replicationFactor: brokers }
}

export function topicConfig(spec: TopicSpec, brokers: number): ITopicConfig {
  const { replicationFactor, inSync } = replicationFor(brokers)
  const config = {
    'cleanup.policy': spec.holds === 'state' ? 'compact' : 'delete',
    'retention.ms': spec.holds === 'state' ? -1 : spec.retentionMs,
    'segment.ms': spec.holds === 'state' ? spec.segmentMs : undefined,
    'min.insync.replicas': inSync,
  }
  const configEntries = Object.entries(config).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name, value: String(value) }],
  )
  return { topic: spec.name, numPartitions: 1, replicationFactor, configEntries }
}

async function inspect(admin: Admin, specs: TopicSpec[]): Promise<void> {
  const { topics } = await admin.fetchTopicMetadata({ topics: specs.map(({ name }) => name) })
  const state = specs.filter(({ holds }) => holds === 'state')
  if (state.length === 0) return
  const { resources } = await admin.describeConfigs({
    includeSynonyms: false,
    resources: state.map(({ name }) => ({
      type: kafkajs.ConfigResourceTypes.TOPIC,
      name,
      configNames: ['cleanup.policy'],
    })),
  })
  const defects = resources.flatMap(({ resourceName, configEntries }) =>
    defectsOf(
      resourceName,
      configEntries.find(({ configName }) => configName === 'cleanup.policy')?.configValue ?? 'delete',
      topics.find(({ name }) => name === resourceName)?.partitions.length ?? 1,
    ),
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

export function withAdmin<Result>(
  options: StoreOptions,
  signal: AbortSignal,
  failure: string,
  work: (admin: Admin, session: Session) => Promise<Result>,
): Promise<Result> {
  return withSession(options, signal, failure, async (session) => {
    const admin = session.kafka.admin()
    await admin.connect()
    return work(admin, session)
  })
}

/** Gives the work connections of its own and a deadline. `failure` opens the message of any error from Kafka. */
export async function withSession<Result>(
  options: StoreOptions,
  signal: AbortSignal,
  failure: string,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted()
  const session = new Session(options)
  const close = (): void => session.close()
  signal.addEventListener('abort', close)
  try {
    return await session.run(() => work(session), ADMIN_MS)
  } catch (error) {
    if (isStoreError(error)) throw error
    const refusal = unavailable(`${failure} (${options.brokers.join(', ')})`, error)
    if (HUNG_UP.test(refusal.message))
      refusal.message += '. If the broker is up, check that tls and sasl fit its listener'
    throw refusal
  } finally {
    signal.removeEventListener('abort', close)
    close()
  }
}
