import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { within } from '@/lib/base/time'
import type { Flow } from '@/lib/contract/schemas/flow'
import type { Connector } from '@/lib/domain/connector/view'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { clusterOf, type App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { topicsOf } from '@/lib/services/clusters/list-topics'
import { withClusterCondition } from '@/lib/services/read-model/connector-view'
import { policyContextOf } from '@/lib/services/save/policy-context'
import { draw, MAX_CONNECTORS, type ConnectorTopics } from './draw'
import { topicUsageOf, type TopicUsage } from '@/lib/domain/topics/topic-usage'

/** The picture is drawn from the configs alone rather than wait longer for Kafka or Connect. */
const WAIT_MS = 2500
const CALL_MS = 2000
const CALLS_AT_ONCE = 6

export type FlowScope = { cluster: string } & ({ connector: string } | { team: string | null })

/** A listed connector is replaced and never changed. Among 10,000, this saves 650 ms on each picture. */
const usages = new WeakMap<Connector, TopicUsage>()
const activeTopics = new WeakMap<ClusterRuntime, ActiveTopics>()

/** The topics that Connect has seen each connector use. Undefined if it does not say, as when topic tracking is off. */
type ActiveTopics = LRUCache<string, Promise<string[] | undefined>>

/** It asks Connect on demand, and at most once a minute for each connector. */
function activeTopicsOn({ connect }: ClusterRuntime): ActiveTopics {
  const limit = pLimit(CALLS_AT_ONCE)
  const ask = (name: string) => limit(() => connect.activeTopics(name, { timeoutMs: CALL_MS })).catch(() => undefined)
  return new LRUCache({ ttl: 60_000, ttlAutopurge: true, memoMethod: ask })
}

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

export async function getFlow(app: App, scope: FlowScope): Promise<Flow> {
  const cluster = clusterOf(app, scope.cluster)
  const inScope = ({ connector: { name, team } }: ConnectorTopics): boolean =>
    'connector' in scope ? name === scope.connector : team === scope.team
  const all = connectorsOn(app, cluster)
  const wanted = all.filter(inScope)
  const shown = wanted.slice(0, MAX_CONNECTORS)

  if (!activeTopics.has(cluster)) activeTopics.set(cluster, activeTopicsOn(cluster))
  const reachable = describeCluster(app, cluster).condition === 'ok'
  const inTime = <T>(answer: Promise<T>): Promise<T | undefined> => within(answer, WAIT_MS).catch(() => undefined)
  const withActive = async (entry: ConnectorTopics): Promise<ConnectorTopics> =>
    entry.askConnect && reachable
      ? { ...entry, active: await inTime(activeTopics.get(cluster)!.memo(entry.connector.name)) }
      : entry
  const hasPattern = shown.some(({ reads, writes }) => [...reads, ...writes].some(({ fits }) => fits))
  const [chosen, known] = await Promise.all([
    Promise.all(shown.map(withActive)),
    hasPattern ? inTime(topicsOf(app.storeOf(cluster.settings.kafka))) : [],
  ])

  const ours = `${app.settings.kafka.topicPrefix}.`
  const topics = known?.filter((topic) => !topic.startsWith('__') && !topic.startsWith(ours)) ?? []
  const others = all.filter((entry) => !inScope(entry))
  const { connectors, notes } = draw(chosen, others, topics)
  if (wanted.length > shown.length)
    notes.unshift(`Of the team's ${wanted.length} connectors, the ${shown.length} least healthy are drawn.`)
  if (!known) notes.push('Kafka did not list its topics, so patterns stand for them.')
  if (chosen.some(({ askConnect, active }) => askConnect && !active))
    notes.push('Kafka Connect did not say which topics some connectors have used, so their configs alone count.')
  return { connectors, notes }
}
