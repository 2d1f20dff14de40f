import { describeConfig } from '@/lib/catalog/describe'
import { isFailing } from '@/lib/connector/health'
import { HIDDEN } from '@/lib/connector/secrets'
import type { Connector, Facet, Health, SortColumn, Sync } from '@/lib/connector/view'
import type { Place } from '@/lib/records/keyring'

/** A connector with all that a listing asks of it worked out. */
export interface Row {
  /** As the worker last saw it; see `asOf`. */
  connector: Connector
  /** Lower-case, and free of secrets. */
  searchText: string
  facets: Record<Facet, string>
  /** The same while its cluster's health is unknown. */
  blindFacets: Record<Facet, string>
  /** Its position by each column. No two rows share one. */
  keys: Record<SortColumn, string>
}

const TROUBLED: Sync[] = ['rejected', 'conflict', 'frozen', 'orphaned', 'drifted']
/** Worst first. */
const SYNC_ORDER: Sync[] = [...TROUBLED, 'deleting', 'pending', 'unmanaged', 'synced']
const HEALTH_ORDER: Health[] = ['failed', 'degraded', 'unknown', 'starting', 'paused', 'stopped', 'running']

/** Sorts by name, then cluster. */
export const orderOf = ({ cluster, name }: Place): string => `${name.toLowerCase()}\0${name}\0${cluster}`

export function rowOf(connector: Connector): Row {
  const { name, cluster, config, sync, health, changedAt, violations } = connector
  const team = connector.team ?? ''
  const { title, direction } = describeConfig(config)
  const values = Object.values(config).filter((value) => value !== HIDDEN)
  const troubled = TROUBLED.includes(sync) || violations.length > 0
  const attention = String(troubled || isFailing(health) || Boolean(connector.warning))
  const facets = { cluster, team, type: title, direction, sync, health, attention }
  const order = orderOf(connector)
  return {
    connector,
    searchText: [name, team, title, ...values].join('\n').toLowerCase(),
    facets,
    blindFacets: { ...facets, health: 'unknown', attention: String(troubled) },
    keys: {
      name: order,
      team: `${team.toLowerCase()}\0${order}`,
      type: `${title.toLowerCase()}\0${order}`,
      sync: `${SYNC_ORDER.indexOf(sync)}${order}`,
      health: `${HEALTH_ORDER.indexOf(health)}${order}`,
      changed: `${changedAt ?? ''}\0${order}`,
    },
  }
}

/** The rows, with an order kept for each column that anyone has sorted by. */
export class Rows {
  private readonly rows = new Map<string, Row>()
  private readonly orders = new Map<SortColumn, { rows: Row[]; sorted: boolean }>()
  private readonly removed = new Set<Row>()

  set(next: Row): void {
    const row = this.rows.get(next.keys.name)
    for (const [column, order] of this.orders) {
      if (!row) order.rows.push(next)
      if (row?.keys[column] !== next.keys[column]) order.sorted = false
    }
    if (row) Object.assign(row, next)
    else this.rows.set(next.keys.name, next)
  }

  delete(place: Place): void {
    const row = this.rows.get(orderOf(place))
    if (row) this.removed.add(row)
    this.rows.delete(orderOf(place))
  }

  /** Sorting an array that is nearly in order takes one pass. */
  by(column: SortColumn): readonly Row[] {
    if (this.removed.size > 0) {
      for (const order of this.orders.values()) order.rows = order.rows.filter((row) => !this.removed.has(row))
      this.removed.clear()
    }
    const order = this.orders.get(column) ?? { rows: [...this.rows.values()], sorted: false }
    if (!order.sorted) order.rows.sort((a, b) => (a.keys[column] < b.keys[column] ? -1 : 1))
    this.orders.set(column, { rows: order.rows, sorted: true })
    return order.rows
  }
}
