import { isSink } from '@/lib/adapters/lag/sinks'
import type { ConnectorTraffic } from '@/lib/adapters/traffic/types'
import { iso } from '@/lib/base/time'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { topicsRevealValues } from '@/lib/domain/topics/topic-usage'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { connectorView } from '@/lib/services/read-model/connector-view'
import { trafficSummary } from './summary'

const MAX_TOPICS = 100
const MAX_SHARERS = 10

/** The other connectors that write a source's topics, on any Connect cluster with the same Kafka. */
function sharersOf(app: App, source: ConnectorTraffic): TrafficView['sharedWith'] {
  const own = new Set(source.topics.map(({ topic }) => topic))
  const sharers: TrafficView['sharedWith'] = []
  for (const cluster of app.clusters.keys()) {
    for (const [name, other] of app.traffic.entries(cluster)) {
      if (other === source || other.kafka !== source.kafka) continue
      const written = other.direction === 'source' ? other.topics : [other.deadLetterTopic]
      const shared = written.find((each) => each && own.has(each.topic))
      if (shared) sharers.push({ cluster, name, topic: shared.topic })
    }
  }
  return sharers
}

/** Anyone signed in may ask. It answers from memory, so an open page costs Kafka nothing. */
export function findTraffic(app: App, connectorKey: ConnectorKey): TrafficView {
  const cluster = clusterOf(app, connectorKey.cluster)
  const config = connectorView(app, cluster, connectorKey.name)?.config
  if (!config) throw notFound(connectorKey)
  const traffic = app.traffic.of(cluster.name, connectorKey.name)
  const direction = traffic?.direction ?? (isSink(cluster, config) ? 'sink' : 'source')
  // The config that runs may be older than a key's mark as secret.
  const named = traffic && !topicsRevealValues(config) ? traffic : undefined
  const sharers = named && direction === 'source' ? sharersOf(app, named) : []
  const topics = named?.topics.map(({ topic, perSecond }) => ({ topic, perSecond })) ?? []
  const deadLetters = app.deadLetters.count(cluster.name, connectorKey.name)
  return {
    ...trafficSummary(app, connectorKey),
    deadLetters: deadLetters?.count ?? null,
    deadLettersUpperBound: deadLetters?.upperBound ?? false,
    direction,
    problem: traffic ? (traffic.problem ?? null) : 'It has not been measured yet.',
    topics: topics.sort((a, b) => (b.perSecond ?? -1) - (a.perSecond ?? -1)).slice(0, MAX_TOPICS),
    topicCount: topics.length,
    sharedWith: sharers.slice(0, MAX_SHARERS),
    sharedWithCount: sharers.length,
    samples: traffic?.samples().map(({ at, perSecond }) => ({ at: iso(at), perSecond })) ?? [],
    at: traffic ? iso(traffic.at) : null,
    sampleSeconds: app.settings.lag.sampleSeconds,
  }
}
