import { setImmediate as nextTurn } from 'node:timers/promises'
import { NOTIFIED_PREFIX } from '@/lib/adapters/records/notified'
import { REQUEST_PREFIX } from '@/lib/adapters/records/request'
import { splitKey } from '@/lib/adapters/records/status'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import type { SortColumn } from '@/lib/contract/schemas/connector-list'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { describeCluster } from '@/lib/services/clusters/list'
import { connectorView } from './connector-view'
import { HeldWrites } from './held-writes'
import { nameSortKey, searchFieldsOf, ConnectorIndex, type IndexedConnector } from './search/connector-index'

const CONDITION_CHECK_MS = 1000
const ROWS_A_TURN = 100

/** The name is empty for a key that is about no connector. */
const connectorKeyOf = (key: string): ConnectorKey =>
  key.startsWith(NOTIFIED_PREFIX) ? { cluster: '', name: '' } : splitKey(key)

export type ChangeListener = (change: ConnectorKey | 'all') => void

/** Every connector of every cluster, ready to list. A row is worked out again only when it is read after a change. */
export class Views {
  readonly held: HeldWrites
  private rows = new ConnectorIndex()
  private stale: Map<string, ConnectorKey> | 'all' = 'all'
  private pluginGeneration = 0
  private readonly listeners = new Set<ChangeListener>()

  constructor(
    private readonly runtime: Runtime,
    signal: AbortSignal,
  ) {
    this.held = new HeldWrites(runtime)
    for (const { name: cluster, registry } of runtime.clusters.values()) {
      registry.subscribe((names) => this.changed(names, (name) => ({ cluster, name })))
    }
    for (const table of [runtime.status, runtime.control]) {
      table.subscribe((keys) => this.changed(keys, (key) => this.ownerOf(key)))
    }
    // Requests are counted on every page.
    runtime.control.subscribe((keys) => {
      if (keys !== 'all' && [...keys].some((key) => key.startsWith(REQUEST_PREFIX))) this.emit('all')
    })
    runtime.monitor.subscribe(() => this.emit('all'))

    // A heartbeat that stops is no event, so conditions are looked at by the clock.
    const timer = setInterval(() => this.announceConditions(), CONDITION_CHECK_MS)
    signal.addEventListener('abort', () => clearInterval(timer))
  }

  subscribe(listener: ChangeListener): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  all(column: SortColumn = 'name'): readonly IndexedConnector[] {
    return this.current().by(column).rows
  }

  current(): ConnectorIndex {
    this.refresh(Infinity)
    return this.rows
  }

  /** Works the rows out ahead of the first list, in turns: thousands at once would hold up heartbeats and probes. */
  async prepare(): Promise<void> {
    while (!this.refresh(ROWS_A_TURN)) await nextTurn()
  }

  /** Works out at most so many rows, and says whether that was all. */
  private refresh(limit: number): boolean {
    const generation = [...this.runtime.clusters.values()].reduce((sum, { plugins }) => sum + plugins.generation, 0)
    if (this.stale === 'all' || generation !== this.pluginGeneration) {
      this.rows = new ConnectorIndex()
      this.stale = this.everyConnectorKey()
      this.pluginGeneration = generation
    }
    let done = 0
    for (const [key, connectorKey] of this.stale) {
      if (done++ === limit) return false
      this.update(connectorKey)
      this.stale.delete(key)
    }
    return true
  }

  /** A condition that came and went since the last look counts too, if it was read: a page may still show it. */
  private announceConditions(): void {
    let changed = false
    for (const cluster of this.runtime.clusters.values()) {
      const { condition } = describeCluster(this.runtime, cluster)
      changed ||= cluster.conditionsRead.size > 1
      cluster.conditionsRead = new Set([condition])
    }
    if (changed) this.emit('all')
  }

  private changed(keys: ReadonlySet<string> | 'all', locate: (key: string) => ConnectorKey): void {
    if (keys === 'all') {
      this.stale = 'all'
      this.held.forget()
      return this.emit('all')
    }
    let heldChanged = false
    for (const key of keys) {
      const { cluster, name } = locate(key)
      if (name === '' || !this.runtime.clusters.has(cluster)) continue
      if (this.stale !== 'all') this.stale.set(nameSortKey({ cluster, name }), { cluster, name })
      if (this.held.update({ cluster, name })) heldChanged = true
      this.emit({ cluster, name })
    }
    // Held writes are counted on every page, with the requests.
    if (heldChanged) this.emit('all')
  }

  /** A run's key holds its id, and only its record in control names its connector. */
  private ownerOf(key: string): ConnectorKey {
    if (splitKey(key).kind !== 'run') return connectorKeyOf(key)
    const row = this.runtime.control.get(key)
    return row?.kind === 'run' && row.value.kind !== 'trial' ? row.value : { cluster: '', name: '' }
  }

  private emit(change: ConnectorKey | 'all'): void {
    for (const listener of this.listeners) listener(change)
  }

  private everyConnectorKey(): Map<string, ConnectorKey> {
    const connectorKeys = [...this.runtime.clusters.values()].flatMap((cluster) =>
      [...this.namesOn(cluster)].map((name) => ({ cluster: cluster.name, name })),
    )
    return new Map(connectorKeys.map((connectorKey) => [nameSortKey(connectorKey), connectorKey]))
  }

  private namesOn(cluster: ClusterRuntime): Set<string> {
    const names = new Set<string>()
    for (const [name] of cluster.registry.entries()) names.add(name)
    for (const [key] of this.runtime.status.entries()) {
      const connectorKey = connectorKeyOf(key)
      if (connectorKey.cluster === cluster.name && connectorKey.name !== '') names.add(connectorKey.name)
    }
    return names
  }

  private update(connectorKey: ConnectorKey): void {
    const connector = connectorView(this.runtime, this.runtime.clusters.get(connectorKey.cluster)!, connectorKey.name)
    if (connector) this.rows.set(searchFieldsOf(connector))
    else this.rows.delete(connectorKey)
  }
}
