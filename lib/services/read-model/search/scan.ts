import { FACETS, splitSort, type ConnectorPage, type Facet, type Sort } from '@/lib/contract/schemas/connector-list'
import type { ConnectorIndex, IndexedConnector } from './connector-index'

/** `team: ''` selects connectors that have none. */
export interface ConnectorQuery extends Partial<Record<Facet, string>> {
  /** Words that must all appear in the name, the team, the type or a value that is no secret. */
  q?: string
  sort?: Sort
  limit?: number
  cursor?: string
}

/** What a query's filters make of one group, and how many of its connectors have its words. */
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

/** A page has at least one row, however large. */
export type PageLimit = Record<'rows' | 'bytes', number>

/** One pass over sorted rows. `blind` holds the clusters whose health is unknown. */
export function scanConnectors(
  all: ConnectorIndex,
  blind: ReadonlySet<string>,
  query: ConnectorQuery,
  limit: PageLimit,
): Omit<ConnectorPage, 'items'> & { rows: IndexedConnector[] } {
  const { column, descending } = splitSort(query.sort)
  const words = query.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? []
  const after = query.cursor && Buffer.from(query.cursor, 'base64url').toString()
  const isAhead = (row: IndexedConnector): boolean =>
    !after || (descending ? row.keys[column] < after : row.keys[column] > after)
  const filters = FACETS.filter((facet) => query[facet] !== undefined)
  const tallies = all.groups.map((group): Tally => {
    const facets = blind.has(group.facets.cluster) ? group.blindFacets : group.facets
    return { facets, missed: filters.filter((facet) => facets[facet] !== query[facet]), count: 0 }
  })

  const [{ rows, slots, groupIds }, hasWords] = [all.by(column), all.search([...new Set(words)])]
  const page: IndexedConnector[] = []
  let [total, bytes, more] = [0, 0, false]
  for (let index = 0; index < rows.length; index++) {
    const at = descending ? rows.length - 1 - index : index
    if (!hasWords(slots[at]!)) continue
    const tally = tallies[groupIds[at]!]!
    tally.count++
    if (tally.missed.length > 0) continue
    total++
    if (more || !isAhead(rows[at]!)) continue
    bytes += rows[at]!.bytes
    more = page.length === limit.rows || (page.length > 0 && bytes > limit.bytes)
    if (!more) page.push(rows[at]!)
  }

  return {
    rows: page,
    total,
    next: more ? Buffer.from(page.at(-1)!.keys[column]).toString('base64url') : null,
    counts: countsOf(tallies),
  }
}
