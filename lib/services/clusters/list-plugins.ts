import { Problem, refuseIf } from '@/lib/base/problem'
import type { KeyDefinition, Plugin } from '@/lib/domain/plugins/plugin'
import { pinKey } from '@/lib/domain/plugins/plugin-version'
import { clusterOf, type App } from '@/lib/services/app'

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
  pin?: string,
): Promise<Plugin & { keys: KeyDefinition[] }> {
  const { plugins } = clusterOf(app, cluster)
  await plugins.ensure({ 'connector.class': className, ...(pin && { [pinKey('')]: pin }) })
  const [plugin, keys] = [plugins.find(className), plugins.definition(className, pin)]
  const version = plugins.olderVersion(className, pin) ?? plugins.versions(className).at(-1) ?? null
  if (plugin && keys) return { ...plugin, version, keys }
  refuseIf('unavailable', plugins.fault(className, pin))
  if (plugin || !plugins.list) throw unanswered(cluster)
  throw new Problem('not-found', `No plugin "${className}" is installed on ${cluster}.`)
}
