import { splitSort, type Listing } from '@/lib/contract/schemas/connector-list'
import { MIB } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { listClusters } from '@/lib/services/clusters/list'
import { withClusterCondition } from '@/lib/services/read-model/connector-view'
import { scanConnectors, type ConnectorQuery, type PageLimit } from '@/lib/services/read-model/search/scan'
import { trafficSortKey, trafficSummary } from '@/lib/services/traffic/summary'

export type { ConnectorQuery }

export const DEFAULT_LIMIT = 100
export const MAX_LIMIT = 1000
/** A page ends early when its configs hold this much. */
const PAGE_BYTES = 4 * MIB

function search(app: App, query: ConnectorQuery, limit: PageLimit): Omit<Listing, 'traffic'> {
  const clusters = new Map(listClusters(app).map((cluster) => [cluster.name, cluster]))
  const blind = new Set([...clusters.values()].filter(({ condition }) => condition !== 'ok').map(({ name }) => name))
  const index = app.views.current()
  if (splitSort(query.sort).column === 'traffic')
    index.rankByTraffic(app.traffic.generation, (connector) => trafficSortKey(app, connector))
  const { rows, ...rest } = scanConnectors(index, blind, query, limit)
  const items = rows.map(({ connector }) => withClusterCondition(connector, clusters.get(connector.cluster)!))
  return { items, ...rest }
}

/** Anyone signed in may list. The cursor is the last row's position, so paging is steady while rows come and go. */
export function listConnectors(app: App, query: ConnectorQuery): Listing {
  const page = search(app, query, { rows: Math.min(query.limit ?? DEFAULT_LIMIT, MAX_LIMIT), bytes: PAGE_BYTES })
  return { ...page, traffic: page.items.map((connector) => trafficSummary(app, connector)) }
}

/** Every page at once. */
export function matchingConnectors(app: App, query: ConnectorQuery): Connector[] {
  return search(app, { ...query, cursor: undefined }, { rows: Infinity, bytes: Infinity }).items
}
