import { LRUCache } from 'lru-cache'
import { Problem } from '@/lib/base/problem'
import { clusterOf, type App } from '@/lib/services/app'
import { isStoreError } from '@/prisma-free-state/errors'
import type { TopicAdmin } from '@/prisma-free-state/types'

const FRESH_MS = 3000
const MAX_ITEMS = 200

/** A form asks at every keystroke, so an answer is kept for a moment. */
const recent = new LRUCache<TopicAdmin, Promise<string[]>>({
  ttl: FRESH_MS,
  ttlAutopurge: true,
  memoMethod: (store) => store.listTopics().then((names) => names.sort()),
})

export const topicsOf = (store: TopicAdmin): Promise<string[]> => recent.memo(store)

/** The topics of a Connect cluster's Kafka, or of the one that `kafka` names, without Kafka's own and ours. */
export async function listTopics(
  app: App,
  cluster: string,
  { q = '', kafka }: { q?: string; kafka?: string },
): Promise<{ items: string[]; total: number }> {
  const alias = kafka ?? clusterOf(app, cluster).settings.kafka
  if (alias && !Object.hasOwn(app.settings.kafkaClusters, alias)) {
    throw new Problem('not-found', `The settings name no Kafka cluster "${alias}".`)
  }
  const topics = await topicsOf(app.storeOf(alias)).catch((error: unknown) => {
    throw isStoreError(error) ? new Problem('unavailable', 'Kafka did not answer, so its topics are unknown.') : error
  })
  const hidden = (topic: string): boolean =>
    topic.startsWith('__') || topic.startsWith(`${app.settings.kafka.topicPrefix}.`)
  const matches = topics.filter((topic) => !hidden(topic) && topic.toLowerCase().includes(q.toLowerCase()))
  return { items: matches.slice(0, MAX_ITEMS), total: matches.length }
}
