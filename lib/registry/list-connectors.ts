import type { Caller } from '@/lib/connector/caller'
import type { ConnectorPage, Facet } from '@/lib/connector/view'
import type { App } from './app'
import { listClusters } from './list-clusters'
import { asOf } from './present'
import type { Row } from './views'

export const DEFAULT_LIMIT = 100
export const MAX_LIMIT = 1000

const FACETS: Facet[] = ['cluster', 'team', 'sync', 'health']

/** `team: ''` selects connectors that have none. */
export interface ConnectorQuery extends Partial<Record<Facet, string>> {
  /** Words that must all appear in the name, the team or a value that is no secret. */
  q?: string
  limit?: number
  cursor?: string
}

/** Anyone signed in may list. The cursor is the last row's position, so paging is steady while rows come and go. */
export function listConnectors(app: App, _caller: Caller, query: ConnectorQuery): ConnectorPage {
  const clusters = new Map(listClusters(app).map((cluster) => [cluster.name, cluster]))
  const words = query.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? []
  const after = query.cursor ? Buffer.from(query.cursor, 'base64url').toString() : ''
  const limit = Math.min(query.limit ?? DEFAULT_LIMIT, MAX_LIMIT)
  const filters = FACETS.filter((facet) => query[facet] !== undefined)

  const valueOf = ({ connector }: Row, facet: Facet): string =>
    facet === 'health' && clusters.get(connector.cluster)?.condition !== 'ok' ? 'unknown' : (connector[facet] ?? '')

  const counts = new Map(FACETS.map((facet) => [facet, new Map<string, number>()]))
  const page: Row[] = []
  let total = 0
  for (const row of app.views.all()) {
    if (!words.every((word) => row.searchText.includes(word))) continue
    const missed = filters.filter((facet) => valueOf(row, facet) !== query[facet])
    if (missed.length > 1) continue
    for (const facet of missed.length === 1 ? missed : FACETS) {
      const [count, value] = [counts.get(facet)!, valueOf(row, facet)]
      count.set(value, (count.get(value) ?? 0) + 1)
    }
    if (missed.length > 0) continue
    total++
    if (page.length <= limit && row.order > after) page.push(row)
  }

  const shown = page.slice(0, limit)
  return {
    items: shown.map(({ connector }) => asOf(connector, clusters.get(connector.cluster)!)),
    total,
    next: page.length > limit ? Buffer.from(shown.at(-1)!.order).toString('base64url') : null,
    counts: Object.fromEntries(
      [...counts].map(([facet, count]) => [facet, Object.fromEntries(count)]),
    ) as ConnectorPage['counts'],
  }
}
