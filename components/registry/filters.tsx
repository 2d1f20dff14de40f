import type { ReactNode } from 'react'
import { capitalize } from '@/components/connector/status'
import { LinkButton } from '@/components/ui/button'
import { Filter, type FilterOption } from '@/components/ui/filter'
import { SearchBox } from '@/components/ui/search-box'
import type { ConnectorPage, Facet } from '@/lib/contract/schemas/connector-list'
import { HEALTHS, SYNCS } from '@/lib/domain/connector/view'
import { isFiltered, type RegistryQuery } from './query'

interface FiltersProps {
  query: RegistryQuery
  counts: ConnectorPage['counts']
  clusters: string[]
}

export function Filters({ query, counts, clusters }: FiltersProps): ReactNode {
  const options = (facet: Facet, values: readonly string[], label: (value: string) => string): FilterOption[] => {
    const count = new Map(Object.entries(counts[facet]))
    return values.map((value) => ({ value, label: label(value), count: count.get(value) ?? 0 }))
  }
  const present = (facet: Facet): string[] =>
    [...new Set([...Object.keys(counts[facet]), ...(query[facet] === undefined ? [] : [query[facet]])])].sort()

  return (
    <div className="mb-4 flex flex-wrap items-center gap-2">
      <SearchBox label="Search connectors" className="basis-full lg:flex-1" />
      {clusters.length > 1 && (
        <Filter label="Cluster" param="cluster" options={options('cluster', clusters, (name) => name)} />
      )}
      <Filter label="Team" param="team" options={options('team', present('team'), (team) => team || 'No team')} />
      <Filter label="Type" param="type" options={options('type', present('type'), (type) => type)} />
      <Filter label="Direction" param="direction" options={options('direction', ['source', 'sink'], capitalize)} />
      <Filter label="Sync" param="sync" options={options('sync', SYNCS, capitalize)} />
      <Filter label="Health" param="health" options={options('health', HEALTHS, capitalize)} />
      {isFiltered(query) && (
        <LinkButton href="/registry" variant="ghost">
          Clear
        </LinkButton>
      )}
    </div>
  )
}
