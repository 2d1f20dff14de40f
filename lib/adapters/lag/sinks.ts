import type { Plugins } from '@/lib/adapters/connect/plugins'
import type { ClusterSettings } from '@/lib/adapters/settings/schema'
import { connectorClass, type Config } from '@/lib/domain/connector/config'

export interface SampledCluster {
  name: string
  settings: ClusterSettings
  plugins: Plugins
}

export function isSink({ plugins }: SampledCluster, config: Config): boolean {
  const className = connectorClass(config)
  const type = plugins.find(className)?.type
  if (type) return type === 'sink'
  return /Sink/.test(className) || (!/Source|Mirror/.test(className) && !!(config.topics || config['topics.regex']))
}
