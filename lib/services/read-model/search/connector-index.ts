import type { Facet, SortColumn } from '@/lib/contract/schemas/connector-list'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { memorySize } from '@/lib/domain/connector/config'
import { needsCure } from '@/lib/domain/connector/hazard'
import { isFailing } from '@/lib/domain/connector/health'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector, Health, Sync } from '@/lib/domain/connector/view'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { TextIndex } from './text-index'

/** The connectors that filters cannot tell apart. Counting by group takes a query of 10,000 from 2.8 ms to 1.3 ms. */
export interface FacetGroup {
  id: number
  facets: Record<Facet, string>
  /** The same while its cluster's health is unknown. Any connector may have failed then, so each needs attention. */
  blindFacets: Record<Facet, string>
}

/** A connector with all that a listing asks of it worked out. */
export interface IndexedConnector {
  /** As the worker last saw it; see `withClusterCondition`. */
  connector: Connector
  /** Its number in the index of texts. */
  slot: number
  group: FacetGroup
  /** The size of its config. */
  bytes: number
  /** Its position by each column. No two rows share one. */
  keys: Record<SortColumn, string>
}

interface SearchFields extends Pick<IndexedConnector, 'connector' | 'keys'>, Omit<FacetGroup, 'id'> {
  /** Lower-case, and free of secrets. */
  texts: string[]
}

const TROUBLED: Sync[] = ['rejected', 'conflict', 'frozen', 'orphaned', 'drifted']
/** Worst first. */
const SYNC_ORDER: Sync[] = [...TROUBLED, 'deleting', 'pending', 'unmanaged', 'synced']
const HEALTH_ORDER: Health[] = ['failed', 'degraded', 'unknown', 'starting', 'paused', 'stopped', 'running']

/** Sorts by name, then cluster. */
export const nameSortKey = ({ cluster, name }: ConnectorKey): string => `${name.toLowerCase()}\0${name}\0${cluster}`

export function searchFieldsOf(connector: Connector): SearchFields {
  const { name, cluster, config, sync, health, changedAt, violations, hazards } = connector
  const team = connector.team ?? ''
  const { title, direction } = describeConfig(config)
  const values = Object.values(config).filter((value) => value !== HIDDEN)
  // An outside write has no author, and under review it stays pending until an admin decides.
  const waiting = sync === 'pending' && connector.changedBy === null
  const troubled = TROUBLED.includes(sync) || violations.length > 0 || needsCure(hazards) || waiting
  const attention = String(troubled || isFailing(health) || Boolean(connector.warning))
  const facets = { cluster, team, type: title, direction, sync, health, attention }
  const order = nameSortKey(connector)
  return {
    connector,
    texts: [name, team, title, ...values].map((text) => text.toLowerCase()),
    facets,
    blindFacets: { ...facets, health: 'unknown', attention: 'true' },
    keys: {
      name: order,
      team: `${team.toLowerCase()}\0${order}`,
      type: `${title.toLowerCase()}\0${order}`,
      sync: `${SYNC_ORDER.indexOf(sync)}${order}`,
      health: `${HEALTH_ORDER.indexOf(health)}${order}`,
      changed: `${changedAt ?? ''}\0${order}`,
      traffic: order,
    },
  }
}

/** Sorted by one column. Scanning the two arrays instead of 10,000 objects takes a query from 1.3 ms to 0.5 ms. */
export interface SortedConnectors {
  rows: readonly IndexedConnector[]
  slots: Int32Array
  groupIds: Int32Array
}

function pack(rows: readonly IndexedConnector[]): SortedConnectors {
  const [slots, groupIds] = [new Int32Array(rows.length), new Int32Array(rows.length)]
  rows.forEach(({ slot, group }, index) => {
    slots[index] = slot
    groupIds[index] = group.id
  })
  return { rows, slots, groupIds }
}

/** Every connector, with an order kept for each column that anyone has sorted by. */
export class ConnectorIndex {
  private readonly rows = new Map<string, IndexedConnector>()
  private readonly orders = new Map<
    SortColumn,
    { rows: IndexedConnector[]; sorted: boolean; packed?: SortedConnectors }
  >()
  private readonly removed = new Set<IndexedConnector>()
  private readonly groupsByFacets = new Map<string, FacetGroup>()
  private readonly texts = new TextIndex()
  private readonly freeSlots: number[] = []
  private trafficGeneration: number | undefined

  /** By id. Some may have no row left. */
  get groups(): FacetGroup[] {
    return [...this.groupsByFacets.values()]
  }

  set({ connector, keys, texts, ...facets }: SearchFields): void {
    const row = this.rows.get(keys.name)
    const slot = row?.slot ?? this.freeSlots.pop() ?? this.rows.size
    const next = { connector, slot, group: this.groupOf(facets), bytes: memorySize(connector.config), keys }
    this.texts.set(slot, texts)
    this.trafficGeneration = undefined
    for (const [column, order] of this.orders) {
      if (!row) order.rows.push(next)
      if (row?.keys[column] !== next.keys[column]) order.sorted = false
      if (!order.sorted || row?.group !== next.group) order.packed = undefined
    }
    if (row) Object.assign(row, next)
    else this.rows.set(next.keys.name, next)
  }

  delete(connectorKey: ConnectorKey): void {
    const row = this.rows.get(nameSortKey(connectorKey))
    if (!row) return
    this.removed.add(row)
    for (const order of this.orders.values()) order.packed = undefined
    this.rows.delete(nameSortKey(connectorKey))
    this.texts.set(row.slot, [])
    this.freeSlots.push(row.slot)
  }

  /** Brings the order by traffic up to a sample. Only a list in that order calls this, and nothing else is rebuilt. */
  rankByTraffic(generation: number, keyOf: (connector: Connector) => string): void {
    if (generation === this.trafficGeneration) return
    this.trafficGeneration = generation
    for (const { keys, connector } of this.rows.values()) keys.traffic = keyOf(connector) + keys.name
    const order = this.orders.get('traffic')
    if (order) this.orders.set('traffic', { rows: order.rows, sorted: false })
  }

  /** Tells whether the row in a slot has all these lower-case words. */
  search(words: readonly string[]): (slot: number) => boolean {
    return this.texts.search(words)
  }

  /** Sorting an array that is nearly in order takes one pass. */
  by(column: SortColumn): SortedConnectors {
    if (this.removed.size > 0) {
      for (const order of this.orders.values()) order.rows = order.rows.filter((row) => !this.removed.has(row))
      this.removed.clear()
    }
    const order = this.orders.get(column) ?? { rows: [...this.rows.values()], sorted: false }
    if (!order.sorted) order.rows.sort((a, b) => (a.keys[column] < b.keys[column] ? -1 : 1))
    const packed = order.packed ?? pack(order.rows)
    this.orders.set(column, { rows: order.rows, sorted: true, packed })
    return packed
  }

  private groupOf(facets: Omit<FacetGroup, 'id'>): FacetGroup {
    const key = JSON.stringify(facets)
    if (!this.groupsByFacets.has(key)) this.groupsByFacets.set(key, { id: this.groupsByFacets.size, ...facets })
    return this.groupsByFacets.get(key)!
  }
}
