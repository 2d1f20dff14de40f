import type { ConnectorPage } from '@/lib/contract/schemas/connector-list'
import type { Connector } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { listClusters } from '@/lib/services/clusters/list'
import { withClusterCondition } from '@/lib/services/read-model/connector-view'
import { scanConnectors, type ConnectorQuery } from '@/lib/services/read-model/search/scan'

export type { ConnectorQuery }

export const DEFAULT_LIMIT = 100
export const MAX_LIMIT = 1000

function search(app: App, query: ConnectorQuery, limit: number): ConnectorPage {
  const clusters = new Map(listClusters(app).map((cluster) => [cluster.name, cluster]))
  const blind = new Set([...clusters.values()].filter(({ condition }) => condition !== 'ok').map(({ name }) => name))
  const { rows, ...rest } = scanConnectors(app.views.current(), blind, query, limit)
  const items = rows.map(({ connector }) => withClusterCondition(connector, clusters.get(connector.cluster)!))
  return { items, ...rest }
}

/** Anyone signed in may list. The cursor is the last row's position, so paging is steady while rows come and go. */
export function listConnectors(app: App, query: ConnectorQuery): ConnectorPage {
  return search(app, query, Math.min(query.limit ?? DEFAULT_LIMIT, MAX_LIMIT))
}

/** Every page at once. */
export function matchingConnectors(app: App, query: ConnectorQuery): Connector[] {
  return search(app, { ...query, cursor: undefined }, Infinity).items
}
