import { SIGNED_PREFIX } from '@/lib/adapters/records/sign-registries'
import { splitKey } from '@/lib/adapters/records/status'
import { topicNames, topicSpecs } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { TableFactory, TopicAdmin } from '@/prisma-free-state/types'
import { catchUp } from './catch-up'

/** Clusters that have connectors, and are not in the settings. */
export interface UnknownClusters {
  /** Their registries have the default name. */
  found: string[]
  /** Their registries are gone, or had a name that only the settings knew. */
  lost: string[]
}

/** The clusters that a topic's current keys with this prefix name. */
async function clustersIn(store: TableFactory & TopicAdmin, topic: string, prefix: string): Promise<Set<string>> {
  const keys = new Set<string>()
  let reads = 0
  const reader = store.follow(topic, {
    reset: () => keys.clear(),
    record({ key, value }) {
      reads++
      if (key?.startsWith(prefix)) keys[value ? 'add' : 'delete'](key)
    },
  })
  await catchUp([reader], () => reads).finally(() => reader.stop())
  return new Set([...keys].map((key) => splitKey(key).cluster))
}

/** A cluster leaves a mark in control when it is first served, and a claim for each connector that a worker manages. */
export async function findUnknownClusters(
  store: TableFactory & TopicAdmin,
  settings: Settings,
): Promise<UnknownClusters> {
  const topics = topicNames(settings)
  const [claimed, served] = await Promise.all([
    clustersIn(store, topics.status, 'claim/'),
    clustersIn(store, topics.control, SIGNED_PREFIX),
  ])
  const known = topicSpecs(settings).map(({ name }) => name)
  const unknown: UnknownClusters = { found: [], lost: [] }
  for (const cluster of new Set([...claimed, ...served])) {
    const topic = topics.registry(cluster)
    if (known.includes(topic)) continue
    if (!(await store.describeTopic(topic))) {
      if (claimed.has(cluster)) unknown.lost.push(cluster)
    } else if (claimed.has(cluster) || (await store.inspectTopic(topic)).liveKeys > 0) unknown.found.push(cluster)
  }
  return unknown
}
