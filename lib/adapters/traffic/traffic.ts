import type { Logger } from 'pino'
import type { Lag } from '@/lib/adapters/lag/lag'
import type { SampledCluster } from '@/lib/adapters/lag/sinks'
import type { StatusTable } from '@/lib/adapters/records/status'
import type { Settings } from '@/lib/adapters/settings/schema'
import { pause } from '@/lib/base/time'
import type { ClusterPolicy } from '@/lib/domain/policy/rule'
import type { OffsetReaderFactory } from '@/prisma-free-state/types'
import { Sampler } from './sampler'
import type { ConnectorTraffic } from './types'
import { Watchlist, type Watched } from './watchlist'

/** Each further thousand sinks or sources adds the set pause once more, up to one that still gives a trend its samples. */
const CONNECTORS_PER_PAUSE = 1000
const STRETCHED_SECONDS = 30

export function pauseSeconds(sampleSeconds: number, connectors: number): number {
  const stretched = sampleSeconds * Math.ceil(connectors / CONNECTORS_PER_PAUSE)
  return Math.max(sampleSeconds, Math.min(stretched, STRETCHED_SECONDS))
}

const sampled = <Tracker extends { at: number }>(tracker?: Tracker): Tracker | undefined =>
  tracker?.at ? tracker : undefined

interface TrafficSources {
  settings: Settings
  log: Logger
  status: StatusTable
  clusters: ReadonlyMap<string, SampledCluster>
  storeOf(alias: string | undefined): OffsetReaderFactory
}

/**
 * Every connector's traffic and every sink's lag, which each process samples for itself. It writes nothing to Kafka,
 * and never calls Connect.
 */
export class Traffic {
  /** Counts the samples of all clusters. */
  generation = 0
  readonly lag: Lag = {
    of: (cluster, name) => sampled(this.watched(cluster).get(name)?.sink?.lag),
    entries: (cluster) =>
      [...this.watched(cluster)].flatMap(([name, { sink }]) => (sink?.lag.at ? [[name, sink.lag]] : [])),
    subscribe: (listener) => this.subscribe(listener),
  }
  private readonly clusters = new Map<string, { watchlist: Watchlist; sampler: Sampler }>()
  private readonly listeners = new Set<(cluster: string) => void>()

  constructor(
    private readonly runtime: TrafficSources,
    policyOf: (cluster: string) => ClusterPolicy,
    signal: AbortSignal,
  ) {
    for (const cluster of runtime.clusters.values()) {
      const { name, settings } = cluster
      const log = runtime.log.child({ cluster: name })
      this.clusters.set(name, {
        watchlist: new Watchlist(runtime, cluster, () => policyOf(name)),
        sampler: new Sampler(settings.kafka, (alias) => runtime.storeOf(alias).offsetReader(), log),
      })
      void this.keepSampling(name, log, signal)
    }
  }

  /** Undefined until it has been sampled, and if Connect has no such connector. Each sample updates it in place. */
  of(cluster: string, name: string): ConnectorTraffic | undefined {
    return sampled(this.watched(cluster).get(name)?.traffic)
  }

  *entries(cluster: string): Iterable<[name: string, traffic: ConnectorTraffic]> {
    for (const [name, { traffic }] of this.watched(cluster)) if (traffic.at) yield [name, traffic]
  }

  /** Calls back after each sample of a cluster. */
  subscribe(listener: (cluster: string) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  /** Takes one sample of a cluster. The next must wait for it. */
  async sample(cluster: string): Promise<void> {
    const { watchlist, sampler } = this.clusters.get(cluster)!
    await watchlist.refresh()
    await sampler.sample([...watchlist.connectors.values()])
    this.generation++
    for (const listener of this.listeners) listener(cluster)
  }

  private watched(cluster: string): ReadonlyMap<string, Watched> {
    return this.clusters.get(cluster)?.watchlist.connectors ?? new Map()
  }

  private async keepSampling(cluster: string, log: Logger, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.sample(cluster).catch((err) => log.error({ err }, 'a sample of traffic and lag failed'))
      const sinks = [...this.watched(cluster).values()].filter(({ sink }) => sink).length
      const most = Math.max(sinks, this.watched(cluster).size - sinks)
      await pause(pauseSeconds(this.runtime.settings.lag.sampleSeconds, most) * 1000, signal)
    }
  }
}
