import { FACETS, splitSort, type ConnectorPage, type Facet, type Sort } from '@/lib/contract/schemas/connector-list'
import type { Caller } from '@/lib/domain/access/caller'
import type { Connector } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { listClusters } from '@/lib/services/clusters/list'
import { withClusterCondition } from '@/lib/services/read-model/connector-view'
import type { IndexedConnector, ConnectorIndex } from '@/lib/services/read-model/search/connector-index'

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

/** What a query's filters make of one kind of row, and how many such rows have its words. */
interface Tally {
  facets: Record<Facet, string>
  missed: Facet[]
  count: number
}

function countsOf(tallies: Tally[]): ConnectorPage['counts'] {
  const counts = FACETS.map((facet) => {
    const byValue = new Map<string, number>()
    for (const { facets, missed, count } of tallies) {
      // A row that only one filter hides still counts among that filter's choices.
      if (count > 0 && missed.every((other) => other === facet))
        byValue.set(facets[facet], (byValue.get(facets[facet]) ?? 0) + count)
    }
    return [facet, Object.fromEntries(byValue)]
  })
  return Object.fromEntries(counts) as ConnectorPage['counts']
}

/** One pass over sorted rows. `blind` holds the clusters whose health is unknown. */
export function scanRows(
  all: ConnectorIndex,
  blind: ReadonlySet<string>,
  query: ConnectorQuery,
  limit: number,
): Omit<ConnectorPage, 'items'> & { rows: IndexedConnector[] } {
  const { column, descending } = splitSort(query.sort)
  const words = query.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? []
  const after = query.cursor && Buffer.from(query.cursor, 'base64url').toString()
  const isAhead = (row: IndexedConnector): boolean =>
    !after || (descending ? row.keys[column] < after : row.keys[column] > after)
  const filters = FACETS.filter((facet) => query[facet] !== undefined)
  const tallies = all.kinds.map((kind): Tally => {
    const facets = blind.has(kind.facets.cluster) ? kind.blindFacets : kind.facets
    return { facets, missed: filters.filter((facet) => facets[facet] !== query[facet]), count: 0 }
  })

  const [{ rows, slots, kindIds }, hasWords] = [all.by(column), all.search([...new Set(words)])]
  const page: IndexedConnector[] = []
  let total = 0
  for (let index = 0; index < rows.length; index++) {
    const at = descending ? rows.length - 1 - index : index
    if (!hasWords(slots[at]!)) continue
    const tally = tallies[kindIds[at]!]!
    tally.count++
    if (tally.missed.length > 0) continue
    total++
    if (page.length <= limit && isAhead(rows[at]!)) page.push(rows[at]!)
  }

  return {
    rows: page.slice(0, limit),
    total,
    next: page.length > limit ? Buffer.from(page[limit - 1]!.keys[column]).toString('base64url') : null,
    counts: countsOf(tallies),
  }
}

function search(app: App, query: ConnectorQuery, limit: number): ConnectorPage {
  const clusters = new Map(listClusters(app).map((cluster) => [cluster.name, cluster]))
  const blind = new Set([...clusters.values()].filter(({ condition }) => condition !== 'ok').map(({ name }) => name))
  const { rows, ...rest } = scanRows(app.views.current(), blind, query, limit)
  return {
    items: rows.map(({ connector }) => withClusterCondition(connector, clusters.get(connector.cluster)!)),
    ...rest,
  }
}

/** Anyone signed in may list. The cursor is the last row's position, so paging is steady while rows come and go. */
export function listConnectors(app: App, _caller: Caller, query: ConnectorQuery): ConnectorPage {
  return search(app, query, Math.min(query.limit ?? DEFAULT_LIMIT, MAX_LIMIT))
}

/** Every page at once. */
export function matchingConnectors(app: App, _caller: Caller, query: ConnectorQuery): Connector[] {
  return search(app, { ...query, cursor: undefined }, Infinity).items
}
