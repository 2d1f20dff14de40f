import { NOTIFIED_PREFIX } from '@/lib/adapters/records/notified'
import { REQUEST_PREFIX } from '@/lib/adapters/records/request'
import { splitKey } from '@/lib/adapters/records/status'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { oneAtATime, shareTurn } from '@/lib/base/time'
import type { SortColumn } from '@/lib/contract/schemas/connector-list'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { describeCluster } from '@/lib/services/clusters/list'
import { connectorView } from './connector-view'
import { HeldWrites } from './held-writes'
import { ConnectorIndex, nameSortKey, searchFieldsOf, type IndexedConnector } from './search/connector-index'

const CONDITION_CHECK_MS = 1000
/** A longer backlog is worked off at once, and not when it is next read. */
const MAX_BACKLOG = 50
/** How long a read may spend on rows that only the plugins have outdated. */
const OUTDATED_MS = 50

/** The name is empty for a key that is about no connector. */
const connectorKeyOf = (key: string): ConnectorKey =>
  key.startsWith(NOTIFIED_PREFIX) ? { cluster: '', name: '' } : splitKey(key)

export type ChangeListener = (change: ConnectorKey | 'all') => void

/** Every connector of every cluster, ready to list. A row is worked out again only when it is read after a change. */
export class Views {
  readonly held: HeldWrites
  private rows = new ConnectorIndex()
  private stale: Map<string, ConnectorKey> | 'all' = 'all'
  /** Rows that were worked out with earlier definitions of plugins. They are still fit to show for a moment. */
  private outdated = new Map<string, ConnectorKey>()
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
    const deadline = performance.now() + OUTDATED_MS
    while (this.refreshOne(performance.now() < deadline));
    if (this.outdated.size > 0) this.prepareSoon()
    return this.rows
  }

  /**
   * Works the rows out in turns: thousands at once would hold up probes, heartbeats and every other caller. Await it
   * before a request reads `all` or `current`.
   */
  readonly prepare = oneAtATime(async () => {
    while (this.refreshOne(true)) await shareTurn()
  })

  prepareSoon(): void {
    this.prepare().catch((err: unknown) => this.runtime.log.error({ err }, "a connector's row could not be worked out"))
  }

  /** Says whether there was a row to work out. */
  private refreshOne(evenOutdated: boolean): boolean {
    let generation = 0
    for (const { plugins } of this.runtime.clusters.values()) generation += plugins.generation
    if (this.stale === 'all') {
      this.rows = new ConnectorIndex()
      this.stale = this.everyConnectorKey()
    } else if (generation !== this.pluginGeneration) this.outdated = this.everyConnectorKey()
    this.pluginGeneration = generation

    const backlog = this.stale.size > 0 || !evenOutdated ? this.stale : this.outdated
    const [next] = backlog
    if (!next) return false
    backlog.delete(next[0])
    this.update(next[1])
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
    if (this.stale !== 'all' && this.stale.size > MAX_BACKLOG) this.prepareSoon()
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
