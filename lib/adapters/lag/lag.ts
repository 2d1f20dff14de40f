import type { Logger } from 'pino'
import { seenOf, type StatusTable } from '@/lib/adapters/records/status'
import type { Settings } from '@/lib/adapters/settings/schema'
import { pause } from '@/lib/base/time'
import type { SinkLag } from '@/lib/contract/schemas/lag'
import type { Health } from '@/lib/domain/connector/view'
import type { Store } from '@/prisma-free-state'
import { Sampler } from './sampler'
import { sinksOf, type SampledCluster } from './sinks'

const KEPT_SECONDS = 30 * 60
/** Each further thousand sinks adds the set pause once more, up to a pause that still gives a trend its samples. */
const SINKS_PER_PAUSE = 1000
const STRETCHED_SECONDS = 30
const NOT_CONSUMING = new Set<Health | null | undefined>(['paused', 'stopped', 'failed'])

export function pauseSeconds(sampleSeconds: number, sinks: number): number {
  return Math.max(sampleSeconds, Math.min(sampleSeconds * Math.ceil(sinks / SINKS_PER_PAUSE), STRETCHED_SECONDS))
}

interface LagSources {
  settings: Settings
  log: Logger
  status: StatusTable
  clusters: ReadonlyMap<string, SampledCluster>
  storeOf(alias: string | undefined): Store
}

/** Every sink's lag, which each process samples for itself. It writes nothing to Kafka and never calls Connect. */
export class Lag {
  private readonly samplers = new Map<string, Sampler>()
  private readonly listeners = new Set<(cluster: string) => void>()

  constructor(
    private readonly runtime: LagSources,
    signal: AbortSignal,
  ) {
    for (const cluster of runtime.clusters.values()) void this.keepSampling(cluster, signal)
  }

  /** Undefined for a source, and for a sink that has not been sampled yet. */
  of(cluster: string, name: string): SinkLag | undefined {
    return this.samplers.get(cluster)?.lags.get(name)
  }

  entries(cluster: string): [name: string, lag: SinkLag][] {
    return [...(this.samplers.get(cluster)?.lags ?? [])]
  }

  /** Calls back after each sample of a cluster's sinks. */
  subscribe(listener: (cluster: string) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  private async keepSampling(cluster: SampledCluster, signal: AbortSignal): Promise<void> {
    const { settings, status, storeOf } = this.runtime
    const { sampleSeconds } = settings.lag
    if (signal.aborted) return
    const log = this.runtime.log.child({ cluster: cluster.name })
    const offsetReader = storeOf(cluster.settings.kafka).offsetReader()
    const sampler = new Sampler(offsetReader, Math.ceil(KEPT_SECONDS / sampleSeconds), log)
    this.samplers.set(cluster.name, sampler)
    const isConsuming = (name: string): boolean => !NOT_CONSUMING.has(seenOf(status, cluster.name, name)?.health)
    while (!signal.aborted) {
      try {
        await sampler.sample(sinksOf(status, cluster), isConsuming)
        if (!signal.aborted) for (const listener of this.listeners) listener(cluster.name)
      } catch (err) {
        log.error({ err }, 'a sample of lag failed')
      }
      await pause(pauseSeconds(sampleSeconds, sampler.lags.size) * 1000, signal)
    }
  }
}
