import { setTimeout as sleep } from 'node:timers/promises'
import { isSink, type SampledCluster } from '@/lib/adapters/lag/sinks'
import { subscriptionOf, type Subscription } from '@/lib/adapters/lag/subscription'
import { LagTracker } from '@/lib/adapters/lag/tracker'
import { activityOf, claimOf, seenKey, seenOf, splitKey, type StatusTable } from '@/lib/adapters/records/status'
import type { Settings } from '@/lib/adapters/settings/schema'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { Health } from '@/lib/domain/connector/view'
import type { ClusterPolicy } from '@/lib/domain/policy/rule'
import { ConnectorMeter } from './connector-meter'
import { deadLetterOutput, sourceOutput, type Output } from './output'

const CONFIGS_A_TURN = 100
const REST_MS = 100
const HALTED = new Set<Health>(['paused', 'stopped', 'failed'])

/** A connector that Connect has, managed or not, by the config that was last applied. */
export interface Watched {
  /** A stored config is replaced, never changed, so it identifies what was read from it. */
  config: Config
  /** The topics that Connect has seen a source write. */
  reported?: string[]
  /** While it is paused, stopped or failed: a time by which it was. */
  haltedBy?: number
  /** For a source, its records. For a sink, its dead letters. */
  output?: Output
  sink?: { subscription: Subscription; lag: LagTracker }
  traffic: ConnectorMeter
}

/** The connectors of one Connect cluster, with what their configs say. A config is read only when it has changed. */
export class Watchlist {
  readonly connectors = new Map<string, Watched>()
  private pluginGeneration = -1
  private stale = true

  constructor(
    private readonly runtime: { settings: Settings; status: StatusTable },
    private readonly cluster: SampledCluster,
    private readonly policy: () => ClusterPolicy,
  ) {
    runtime.status.subscribe((keys) => {
      if (keys === 'all') this.stale = true
      else for (const key of keys) this.changed(key)
    })
  }

  /** It rests between turns, since thousands of configs at once would hold up a start, requests and heartbeats. */
  async refresh(): Promise<void> {
    const { status } = this.runtime
    const { name: cluster, plugins } = this.cluster
    const [prefix, policy, present] = [seenKey(cluster, ''), this.policy(), new Set<string>()]
    const samePlugins = this.pluginGeneration === plugins.generation
    if (samePlugins && !this.stale) return
    this.pluginGeneration = plugins.generation
    this.stale = false
    let read = 0
    for (const [key, seen] of status.entries()) {
      if (seen.kind !== 'seen' || !seen.value.exists || !key.startsWith(prefix)) continue
      const name = key.slice(prefix.length)
      const config = claimOf(status, cluster, name)?.record.config ?? seen.value.config
      if (!config) continue
      present.add(name)
      const reported = activityOf(status, cluster, name)?.topics
      let watched = this.connectors.get(name)
      const isCurrent =
        watched?.config === config && watched.reported === reported && (samePlugins || this.fitsPlugins(watched))
      if (!watched || !isCurrent) {
        this.connectors.set(name, (watched = this.read(policy, name, config, reported)))
        if (++read % CONFIGS_A_TURN === 0) await sleep(REST_MS, undefined, { ref: false })
      }
      watched.haltedBy = HALTED.has(seen.value.health)
        ? Math.min(watched.haltedBy ?? Infinity, seen.at ?? Date.now())
        : undefined
    }
    for (const name of this.connectors.keys()) if (!present.has(name)) this.connectors.delete(name)
  }

  /** A config that gives a class by its short name, or that we took for a source, may read differently by the plugins. */
  private fitsPlugins({ config, sink }: Watched): boolean {
    const written = connectorClass(config)
    return (this.cluster.plugins.find(written)?.class ?? written) === written && isSink(this.cluster, config) === !!sink
  }

  private changed(key: string): void {
    const { cluster, name } = splitKey(key)
    if (cluster !== this.cluster.name || name === '') return
    this.stale = true
    // A sink can be stopped, have its offsets set and run again, all between two samples.
    if (seenOf(this.runtime.status, cluster, name)?.health === 'stopped') this.connectors.get(name)?.traffic.rebase()
  }

  private read(policy: ClusterPolicy, name: string, config: Config, reported?: string[]): Watched {
    const { settings } = this.runtime
    const before = this.connectors.get(name)
    const haltedBy = before?.haltedBy
    if (!isSink(this.cluster, config)) {
      const output = sourceOutput(settings, policy, { name, config, reported })
      const same = before && !before.sink && before.output?.kafka === output.kafka
      if (same && !before.reported && reported?.length === 0) before.traffic.undate()
      return { config, reported, haltedBy, output, traffic: same ? before.traffic : new ConnectorMeter('source') }
    }
    const subscription = subscriptionOf(name, config)
    const same = before?.sink?.subscription.group === subscription.group ? before : undefined
    const lag = same?.sink?.lag ?? new LagTracker(subscription.group)
    const traffic = same?.traffic ?? new ConnectorMeter('sink')
    const output = deadLetterOutput(settings, this.cluster.name, config)
    return { config, reported, haltedBy, output, sink: { subscription, lag }, traffic }
  }
}
