import type { ReactNode } from 'react'
import { capitalize } from '@/components/connector/status'
import { LinkButton } from '@/components/ui/button'
import { Filter, type FilterOption } from '@/components/ui/filter'
import { SearchBox } from '@/components/ui/search-box'
import { HEALTHS, SYNCS, type ConnectorPage, type Facet } from '@/lib/connector/view'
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
  const teams = [...new Set([...Object.keys(counts.team), ...(query.team === undefined ? [] : [query.team])])].sort()

  return (
    <div className="mb-4 flex flex-wrap items-center gap-2">
      <SearchBox label="Search connectors" className="basis-full md:flex-1" />
      {clusters.length > 1 && (
        <Filter label="Cluster" param="cluster" options={options('cluster', clusters, (name) => name)} />
      )}
      <Filter label="Team" param="team" options={options('team', teams, (team) => team || 'No team')} />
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
