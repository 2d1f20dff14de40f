import { ConnectClient } from '@/lib/adapters/connect/client'
import type { ConnectRoot } from '@/lib/adapters/connect/schemas'
import { isForeign } from '@/lib/adapters/records/status'
import type { ClusterSettings } from '@/lib/adapters/settings/schema'
import { counted, shellWord } from '@/lib/base/text'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { pluginsNamedIn, resolvePlugin, type Plugin } from '@/lib/domain/plugins/plugin'
import { attempt, CALL_MS, type Attempt } from './attempt'
import { findingsFor, clipped, few, sentence, shownUrl, type Finding } from './finding'
import type { ClusterRecords } from './records'

const CLASS_NAME = /^[\p{L}_$][\p{L}\p{N}_$.]*$/u

export interface ConnectFacts {
  urls: string[]
  root: Attempt<ConnectRoot>
  healthy: Attempt<boolean>
  plugins: Attempt<Plugin[]>
  /** Those of several addresses that do not answer. */
  silent: string[]
}

export async function readConnectFacts(settings: ClusterSettings): Promise<ConnectFacts> {
  const urls = [settings.url].flat()
  const options = { timeoutMs: CALL_MS }
  const ask = <Value>(call: Promise<Value>): Promise<Attempt<Value>> => attempt(call, CALL_MS + 500)
  const workers = urls.map(async (url) => {
    const client = new ConnectClient({ ...settings, url })
    const [root, healthy, plugins] = await Promise.all([
      ask(client.root(options)),
      ask(client.healthy(options)),
      ask(client.plugins(options)),
    ])
    return { url, root, healthy, plugins }
  })
  const all = await Promise.all(workers)
  const well = all.filter(({ root, healthy }) => root.value && healthy.value)
  const { root, healthy, plugins } = well[0] ?? all.find(({ root }) => root.value) ?? all[0]!
  const silent = well.length > 0 ? all.filter((each) => !well.includes(each)).map(({ url }) => url) : []
  return { urls, root, healthy, plugins, silent }
}

const on = (check: string, cluster: string): ReturnType<typeof findingsFor> => findingsFor(check, `Connect ${cluster}`)

function checkHealth(cluster: string, { urls, healthy, silent }: ConnectFacts): Finding {
  const { ok, warning, danger } = on('connect-health', cluster)
  const command = `curl -i ${shellWord(`${shownUrl(silent[0] ?? urls[0]!)}/health`)}`
  if (!healthy.value) {
    return danger(`It fails its health check. ${healthy.failure ?? ''}`.trim(), {
      risk: 'It may be cut off from its brokers: connectors then move no data, and still report RUNNING.',
      cure: "Look at the workers' logs, and at their way to Kafka.",
      command,
    })
  }
  if (silent.length === 0) return ok('It is healthy.')
  return warning(`Some of its workers are down or unhealthy: ${few(silent.map(shownUrl))}.`, {
    risk: 'Patchbay has fewer addresses to fail over to.',
    cure: `Restore them, or take them out of clusters.${cluster}.url.`,
    command,
  })
}

function checkPlugins(cluster: string, plugins: Attempt<Plugin[]>, records: ClusterRecords | undefined): Finding {
  const { ok, warning, danger } = on('plugins', cluster)
  if (!plugins.value) {
    return warning(`It does not list its plugins. ${sentence(plugins.failure)}`, {
      risk: "A process that starts without a plugin's definition refuses to save its connectors.",
      cure: 'Let Patchbay reach /connector-plugins.',
    })
  }
  const list = plugins.value
  // Before 3.2, Connect lists nothing but connectors.
  const listsAll = list.some(({ type }) => type !== 'source' && type !== 'sink')
  const lacking = [...(records?.configs ?? [])].flatMap(([name, config]) =>
    pluginsNamedIn(config)
      .map(({ prefix, className }) => ({ name, prefix, className: className.trim() }))
      .filter(({ prefix, className }) => (listsAll || !prefix) && CLASS_NAME.test(className))
      .filter(({ className }) => !resolvePlugin(list, className)),
  )
  const installed = counted(new Set(list.map((plugin) => plugin.class)).size, 'plugin')
  if (lacking.length === 0) return ok(`It has ${installed}${records ? ', and all that the registry needs' : ''}.`)
  const names = [...new Set(lacking.map(({ name }) => name))]
  const classes = [...new Set(lacking.map(({ className }) => className))]
  const ran = names.some((name) => records?.claims.get(name)?.phase === 'applied')
  return (ran ? danger : warning)(`It lacks ${few(classes)}, which the registry names for ${few(names)}.`, {
    risk: ran
      ? 'A connector that Patchbay has applied cannot start or take its config.'
      : 'Connect rejects those configs.',
    cure: "Install the plugin on every worker's plugin.path and restart them, or correct the class.",
  })
}

function checkKafkaId(
  cluster: string,
  id: string | null,
  expected: string | undefined,
  records: ClusterRecords | undefined,
): Finding[] {
  if (id === null) return []
  const { ok, warning, danger } = on('kafka-cluster-id', cluster)
  const foreign = [...(records?.claims.values() ?? [])].find((claim) => isForeign(claim, id))
  if (foreign && records?.accepted !== id) {
    const before = clipped(foreign.kafkaClusterId ?? '')
    return [
      danger(`It uses the Kafka cluster ${clipped(id)}, and its connectors were applied on ${before}.`, {
        risk: 'The worker halts, and changes nothing there. Accepting the wrong cluster would start every connector on it.',
        cure: `Correct clusters.${cluster}.url. If the move is meant, an admin accepts it in the banner on any page.`,
      }),
    ]
  }
  if (expected === undefined) return []
  if (expected === id) return [ok(`It uses the Kafka cluster ${clipped(id)}, as the settings say.`)]
  return [
    warning(`It uses the Kafka cluster ${clipped(id)}, and the settings lead to ${clipped(expected)}.`, {
      risk: 'Lag, flow and topic suggestions come from the wrong Kafka cluster.',
      cure: `Add Connect's Kafka cluster to kafkaClusters, and name it in clusters.${cluster}.kafka.`,
    }),
  ]
}

/** `kafkaId` is that of the Kafka cluster which the settings give it. It and `records` may be unknown. */
export function checkConnect(
  cluster: string,
  facts: ConnectFacts,
  kafkaId: string | undefined,
  records: ClusterRecords | undefined,
): Finding[] {
  const { ok, warning, danger } = on('connect', cluster)
  const { root, urls } = facts
  if (!root.value) {
    return [
      danger(`${few(urls.map(shownUrl))}: ${sentence(root.failure)}`, {
        risk: "No change is applied, and no connector's health is known. If Connect itself is down, no data moves.",
        cure: `Restore Connect, or correct url, tls and auth under clusters.${cluster}.`,
        command: `curl -i ${shellWord(shownUrl(urls[0]!))}`,
      }),
    ]
  }
  const version = clipped(root.value.version)
  const summary = `It runs Kafka Connect ${version}.`
  const lacks = versionRefusal(version, 'stop') ? 'Stopping a connector, and its offsets, are' : 'Changing offsets is'
  return [
    versionRefusal(version, 'change-offsets')
      ? warning(summary, { risk: `${lacks} not available.`, cure: 'Upgrade to Kafka Connect 3.6 or later.' })
      : ok(summary),
    checkHealth(cluster, facts),
    checkPlugins(cluster, facts.plugins, records),
    ...checkKafkaId(cluster, root.value.kafkaClusterId, kafkaId, records),
  ]
}
