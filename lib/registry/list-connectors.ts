import type { Caller } from '@/lib/connector/caller'
import { FACETS, splitSort, type Connector, type ConnectorPage, type Facet, type Sort } from '@/lib/connector/view'
import type { App } from './app'
import { listClusters } from './list-clusters'
import { asOf } from './present'
import type { Row } from './rows'

export const DEFAULT_LIMIT = 100
export const MAX_LIMIT = 1000

/** `team: ''` selects connectors that have none. */
export interface ConnectorQuery extends Partial<Record<Facet, string>> {
  /** Words that must all appear in the name, the team, the type or a value that is no secret. */
  q?: string
  sort?: Sort
  limit?: number
  cursor?: string
}

/** One pass over sorted rows. `blind` holds the clusters whose health is unknown. */
export function scanRows(
  rows: readonly Row[],
  blind: ReadonlySet<string>,
  query: ConnectorQuery,
  limit: number,
): Omit<ConnectorPage, 'items'> & { rows: Row[] } {
  const { column, descending } = splitSort(query.sort)
  const words = query.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? []
  const after = query.cursor && Buffer.from(query.cursor, 'base64url').toString()
  const isAhead = (key: string): boolean => !after || (descending ? key < after : key > after)
  const tallies = FACETS.map((facet) => ({ facet, wanted: query[facet], counts: new Map<string, { n: number }>() }))
  const filters = tallies.filter(({ wanted }) => wanted !== undefined)

  const page: Row[] = []
  let total = 0
  for (let index = 0; index < rows.length; index++) {
    const row = rows[descending ? rows.length - 1 - index : index]!
    if (!words.every((word) => row.searchText.includes(word))) continue
    const facets = blind.has(row.facets.cluster) ? row.blindFacets : row.facets
    const missed = filters.filter(({ facet, wanted }) => facets[facet] !== wanted)
    if (missed.length > 1) continue
    // A row that only one filter hides still counts among that filter's choices.
    for (const { facet, counts } of missed.length === 1 ? missed : tallies) {
      const count = counts.get(facets[facet])
      if (count) count.n++
      else counts.set(facets[facet], { n: 1 })
    }
    if (missed.length > 0) continue
    total++
    if (page.length <= limit && isAhead(row.keys[column])) page.push(row)
  }

  const counts = tallies.map(({ facet, counts }) => [
    facet,
    Object.fromEntries([...counts].map(([value, { n }]) => [value, n])),
  ])
  return {
    rows: page.slice(0, limit),
    total,
    next: page.length > limit ? Buffer.from(page[limit - 1]!.keys[column]).toString('base64url') : null,
    counts: Object.fromEntries(counts) as ConnectorPage['counts'],
  }
}

function search(app: App, query: ConnectorQuery, limit: number): ConnectorPage {
  const clusters = new Map(listClusters(app).map((cluster) => [cluster.name, cluster]))
  const blind = new Set([...clusters.values()].filter(({ condition }) => condition !== 'ok').map(({ name }) => name))
  const { rows, ...rest } = scanRows(app.views.all(splitSort(query.sort).column), blind, query, limit)
  return { items: rows.map(({ connector }) => asOf(connector, clusters.get(connector.cluster)!)), ...rest }
}

/** Anyone signed in may list. The cursor is the last row's position, so paging is steady while rows come and go. */
export function listConnectors(app: App, _caller: Caller, query: ConnectorQuery): ConnectorPage {
  return search(app, query, Math.min(query.limit ?? DEFAULT_LIMIT, MAX_LIMIT))
}

/** Every page at once. */
export function matchingConnectors(app: App, _caller: Caller, query: ConnectorQuery): Connector[] {
  return search(app, { ...query, cursor: undefined }, Infinity).items
}
