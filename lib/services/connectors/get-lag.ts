import type { LagView } from '@/lib/contract/schemas/lag'
import { Problem } from '@/lib/base/problem'
import { isSink } from '@/lib/adapters/lag/sinks'
import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import { clusterOf, notFound, type App, type Place } from '@/lib/services/app'
import { present } from '@/lib/services/read-model/present'

const iso = (at: number): string => new Date(at).toISOString()

/** Undefined unless the connector is a sink. It answers from memory. */
export function findLag(app: App, { cluster, name }: Place): LagView | undefined {
  const { sampleSeconds } = app.settings.lag
  const lag = app.lag.of(cluster, name)
  if (lag) {
    const samples = lag.samples.map(({ at, total }) => ({ at: iso(at), total }))
    return { ...lag, samples, at: iso(lag.at), problem: lag.problem ?? null, sampleSeconds }
  }
  const on = clusterOf(app, cluster)
  const config = present(app, on, name)?.config
  if (!config || !isSink(on, config)) return undefined
  const { group } = subscriptionOf(name, config)
  const problem = 'It has not been measured yet.'
  return { group, total: null, partitions: [], trend: 'unknown', samples: [], at: null, problem, sampleSeconds }
}

export function getLag(app: App, place: Place): LagView {
  const lag = findLag(app, place)
  if (lag) return lag
  if (!present(app, clusterOf(app, place.cluster), place.name)) throw notFound(place)
  throw new Problem('not-found', `"${place.name}" is not a sink, and only a sink has lag.`)
}
