import type { Settings } from '@/lib/adapters/settings/schema'
import { DAY_MS, HOUR_MS } from '@/lib/base/time'
import type { TopicSpec } from '@/prisma-free-state/types'

export type Topics = ReturnType<typeof topicNames>

export function topicNames({ kafka: { topicPrefix }, clusters }: Settings) {
  return {
    registry: (cluster: string) => clusters[cluster]?.topic ?? `${topicPrefix}.${cluster}.connectors`,
    status: `${topicPrefix}.status`,
    control: `${topicPrefix}.control`,
    history: `${topicPrefix}.history`,
    sessions: `${topicPrefix}.sessions`,
  }
}

/** The topics that hold what has to last. */
export function topicSpecs(settings: Settings): TopicSpec[] {
  const topics = topicNames(settings)
  return [
    ...Object.keys(settings.clusters).map((cluster): TopicSpec => ({ name: topics.registry(cluster), holds: 'state' })),
    { name: topics.status, holds: 'state', segmentMs: HOUR_MS },
    { name: topics.control, holds: 'state' },
    { name: topics.history, holds: 'events', retentionMs: settings.kafka.historyDays * DAY_MS },
  ]
}

/** Losing this topic only signs people out, so backups leave it alone. */
export const sessionsSpec = (settings: Settings): TopicSpec => ({
  name: topicNames(settings).sessions,
  holds: 'state',
  segmentMs: HOUR_MS,
})

/** Every process that writes a registry uses this transactional id, so that each fences the others. */
export const writerId = (topicPrefix: string): string => `${topicPrefix}.writer`

/** Null selects plain writes, for a Kafka without transactions. */
export const transactionalIdOf = ({ kafka }: Settings): string | null =>
  kafka.transactions ? writerId(kafka.topicPrefix) : null
