import { activityOf } from '@/lib/adapters/records/status'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { within } from '@/lib/base/time'
import type { Flow, FlowConnector } from '@/lib/contract/schemas/flow'
import type { Connector } from '@/lib/domain/connector/view'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { topicUsageOf, type TopicUsage } from '@/lib/domain/topics/topic-usage'
import { clusterOf, type App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { topicsOf } from '@/lib/services/clusters/list-topics'
import { withClusterCondition } from '@/lib/services/read-model/connector-view'
import { policyContextOf } from '@/lib/services/save/policy-context'
import { draw, MAX_CONNECTORS, type ConnectorTopics } from './draw'

/** The picture is drawn from the configs alone rather than wait longer for Kafka. */
const WAIT_MS = 2500

export type FlowScope = { cluster: string } & ({ connector: string } | { team: string | null })

/** A listed connector is replaced and never changed. Among 10,000, this saves 650 ms on each picture. */
const usages = new WeakMap<Connector, TopicUsage>()

/** A cluster's connectors, least healthy first. */
function connectorsOn(app: App, cluster: ClusterRuntime): ConnectorTopics[] {
  const [policy, described] = [policyContextOf(app, cluster), describeCluster(app, cluster)]
  return app.views.all('health').flatMap(({ connector }) => {
    if (connector.cluster !== cluster.name) return []
    const { name, team, config } = connector
    if (!usages.has(connector))
      usages.set(connector, topicUsageOf(policyInput(policy, { name, team, config, secretKeys: new Set() })))
    return { ...usages.get(connector)!, connector: withClusterCondition(connector, described) }
  })
}

/** How many connectors each team has on a cluster. Null stands for those of no team. */
export function flowTeams(app: App, cluster: string): Map<string | null, number> {
  const counts = new Map<string | null, number>(Object.keys(app.settings.teams).map((team) => [team, 0]))
  for (const { connector } of app.views.all()) {
    if (connector.cluster === cluster) counts.set(connector.team, (counts.get(connector.team) ?? 0) + 1)
  }
  return counts
}

function withRates(app: App, connector: FlowConnector): FlowConnector {
  const traffic = app.traffic.of(connector.cluster, connector.name)
  if (!traffic) return connector
  const drawn = new Set(connector.direction === 'source' ? connector.writes : connector.reads)
  const rates = traffic.topics.flatMap(({ topic, perSecond }) => (drawn.has(topic) ? { topic, perSecond } : []))
  return { ...connector, perSecond: traffic.perSecond, rates }
}

export async function getFlow(app: App, scope: FlowScope): Promise<Flow> {
  const cluster = clusterOf(app, scope.cluster)
  const inScope = ({ connector: { name, team } }: ConnectorTopics): boolean =>
    'connector' in scope ? name === scope.connector : team === scope.team
  const all = connectorsOn(app, cluster)
  const wanted = all.filter(inScope)
  const shown = wanted.slice(0, MAX_CONNECTORS)

  const chosen = shown.map((entry) =>
    entry.askConnect ? { ...entry, active: activityOf(app.status, cluster.name, entry.connector.name)?.topics } : entry,
  )
  const hasPattern = shown.some(({ reads, writes }) => [...reads, ...writes].some(({ fits }) => fits))
  const known = hasPattern
    ? await within(topicsOf(app.storeOf(cluster.settings.kafka)), WAIT_MS).catch(() => undefined)
    : []

  const ours = `${app.settings.kafka.topicPrefix}.`
  const topics = known?.filter((topic) => !topic.startsWith('__') && !topic.startsWith(ours)) ?? []
  const others = all.filter((entry) => !inScope(entry))
  const { connectors, notes } = draw(chosen, others, topics)
  if (wanted.length > shown.length)
    notes.unshift(`Of the team's ${wanted.length} connectors, the ${shown.length} least healthy are drawn.`)
  if (!known) notes.push('Kafka did not list its topics, so patterns stand for them.')
  if (chosen.some(({ askConnect, active }) => askConnect && !active))
    notes.push('Kafka Connect did not say which topics some connectors have used, so their configs alone count.')
  return { connectors: connectors.map((connector) => withRates(app, connector)), notes }
}
