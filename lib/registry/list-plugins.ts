import type { KeyDefinition, Plugin } from '@/lib/connector/plugin'
import { Problem } from '@/lib/connector/problem'
import { clusterOf, type App } from './app'

const unanswered = (cluster: string): Problem =>
  new Problem('unavailable', `Kafka Connect on ${cluster} does not answer.`)

export function listPlugins(app: App, cluster: string): Plugin[] {
  const { list } = clusterOf(app, cluster).plugins
  if (!list) throw unanswered(cluster)
  return list
}

export async function getPlugin(
  app: App,
  cluster: string,
  className: string,
): Promise<Plugin & { keys: KeyDefinition[] }> {
  const { plugins } = clusterOf(app, cluster)
  await plugins.ensure({ 'connector.class': className })
  const [plugin, keys] = [plugins.find(className), plugins.definition(className)]
  if (plugin && keys) return { ...plugin, keys }
  if (plugin || !plugins.list) throw unanswered(cluster)
  throw new Problem('not-found', `No plugin "${className}" is installed on ${cluster}.`)
}
