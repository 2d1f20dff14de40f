import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { readsRecords } from '@/lib/adapters/settings/schema'
import { refusalsFor } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { isInternal } from '@/lib/domain/policy/internal-topics'
import { clusterOf } from '@/lib/services/app'
import { policyContextOf } from '@/lib/services/save/policy-context'

/** The connector through which someone looks at records. It need not exist yet. */
export interface OwnedConnector extends ConnectorKey {
  team: string | null
}

/** Why Patchbay reads no record of this cluster's topics, if so. */
export function recordsOff({ name, settings }: Pick<ClusterRuntime, 'name' | 'settings'>): string | null {
  if (readsRecords(settings)) return null
  const why = settings.records === undefined ? ', because it has review' : ''
  return `Records are not shown on ${name}${why}. The setting clusters.${name}.records turns them on.`
}

export const readAclAdvice = (topic: string): string =>
  `Kafka does not let Patchbay read the topic ${topic}. Patchbay's principal needs the ACLs Read and Describe on it.`

/**
 * Why this caller may not see what a topic's records hold, through this connector. Without a topic it judges only the
 * cluster's switch and the caller's role. It does not check that the topic is the connector's.
 */
export function contentRefusal(app: Runtime, caller: Caller, connector: OwnedConnector, topic?: string): string | null {
  const cluster = clusterOf(app, connector.cluster)
  const off = recordsOff(cluster)
  if (off) return off
  const role = isAdmin(caller) ? null : refusalsFor(caller, cluster.rights, connector.team).edit
  if (role) return `Records are shown only to those who may edit the connector. ${role}`
  return topic === undefined ? null : topicRefusal(app, caller, connector, topic)
}

/** Why policy keeps this topic from the connector's team, whatever the cluster's switch says. */
export function topicRefusal(app: Runtime, caller: Caller, connector: OwnedConnector, topic: string): string | null {
  const { name, team } = connector
  const cluster = clusterOf(app, connector.cluster)
  const input = policyInput(policyContextOf(app, cluster), { name, team, config: {}, secretKeys: new Set() })
  // The prefix also covers the registry of a cluster that the settings no longer have.
  if (topic.startsWith(`${app.settings.kafka.topicPrefix}.`) || isInternal({ text: topic, open: false }, input))
    return `${topic} is one of Patchbay's, Connect's or Kafka's own topics, whose records are shown to nobody.`
  const prefixes = input.rights ? [...input.rights.topicPrefixes, ...input.rights.readPrefixes] : []
  if (isAdmin(caller) || prefixes.some((prefix) => topic.startsWith(prefix))) return null
  const effect = input.effective.effectOf({ rule: 'read-topics', key: 'topics', message: '' })
  if (effect === 'allow' || effect === 'warn') return null
  return `${topic} is outside what ${team} may read. An admin can see its records, or add it to the team's readPrefixes.`
}
