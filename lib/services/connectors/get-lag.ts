import { isSink } from '@/lib/adapters/lag/sinks'
import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import { Problem } from '@/lib/base/problem'
import { iso } from '@/lib/base/time'
import type { LagView } from '@/lib/contract/schemas/lag'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { connectorView } from '@/lib/services/read-model/connector-view'

/** Undefined unless the connector is a sink. It answers from memory. */
export function findLag(app: App, { cluster, name }: ConnectorKey): LagView | undefined {
  const { sampleSeconds } = app.settings.lag
  const lag = app.lag.of(cluster, name)
  if (lag) {
    const samples = lag.samples.map(({ at, total }) => ({ at: iso(at), total }))
    return { ...lag, samples, at: iso(lag.at), problem: lag.problem ?? null, sampleSeconds }
  }
  const on = clusterOf(app, cluster)
  const config = connectorView(app, on, name)?.config
  if (!config || !isSink(on, config)) return undefined
  const { group } = subscriptionOf(name, config)
  const problem = 'It has not been measured yet.'
  return { group, total: null, partitions: [], trend: 'unknown', samples: [], at: null, problem, sampleSeconds }
}

export function getLag(app: App, connectorKey: ConnectorKey): LagView {
  const lag = findLag(app, connectorKey)
  if (lag) return lag
  if (!connectorView(app, clusterOf(app, connectorKey.cluster), connectorKey.name)) throw notFound(connectorKey)
  throw new Problem('not-found', `"${connectorKey.name}" is not a sink, and only a sink has lag.`)
}
