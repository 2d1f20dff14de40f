import type { Settings } from '@/lib/adapters/settings/schema'
import type { TopicSpec } from '@/prisma-free-state/types'

const HOUR_MS = 3_600_000

export interface Topics {
  registry(cluster: string): string
  status: string
  control: string
  history: string
  sessions: string
}

export function topicNames({ kafka: { topicPrefix }, clusters }: Settings): Topics {
  return {
    registry: (cluster) => clusters[cluster]?.topic ?? `${topicPrefix}.${cluster}.connectors`,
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
    { name: topics.history, holds: 'events', retentionMs: settings.kafka.historyDays * 24 * HOUR_MS },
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
