import type { Plugins } from '@/lib/adapters/connect/plugins'
import { claimOf, seenKey, type StatusTable } from '@/lib/adapters/records/status'
import type { ClusterSettings } from '@/lib/adapters/settings/schema'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { subscriptionOf, type Subscription } from './subscription'

export interface SampledCluster {
  name: string
  settings: ClusterSettings
  plugins: Plugins
}

/** A stored config is replaced, never changed, so it identifies what was read from it. */
const subscriptions = new WeakMap<Config, Subscription>()

export function isSink({ plugins }: SampledCluster, config: Config): boolean {
  const className = connectorClass(config)
  const type = plugins.find(className)?.type
  if (type) return type === 'sink'
  return /Sink/.test(className) || (!/Source|Mirror/.test(className) && !!(config.topics || config['topics.regex']))
}

/** The sinks that Connect has, managed or not, by the config that was last applied. */
export function sinksOf(status: StatusTable, cluster: SampledCluster): Map<string, Subscription> {
  const sinks = new Map<string, Subscription>()
  const prefix = seenKey(cluster.name, '')
  for (const [key, seen] of status.entries()) {
    if (seen.kind !== 'seen' || !seen.value.exists || !key.startsWith(prefix)) continue
    const name = key.slice(prefix.length)
    const config = claimOf(status, cluster.name, name)?.record.config ?? seen.value.config
    if (!config || !isSink(cluster, config)) continue
    if (!subscriptions.has(config)) subscriptions.set(config, subscriptionOf(name, config))
    sinks.set(name, subscriptions.get(config)!)
  }
  return sinks
}
