import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { Filter, type FilterOption } from '@/components/ui/filter'
import { SearchBox } from '@/components/ui/search-box'
import { actionLabel } from '@/lib/contract/event-words'
import type { AuditFacet, AuditPage } from '@/lib/contract/schemas/history'
import { DayFilter } from './day-filter'

export function AuditFilters({ counts, filtered }: Pick<AuditPage, 'counts'> & { filtered: boolean }): ReactNode {
  const options = (facet: AuditFacet, label: (value: string) => string): FilterOption[] =>
    Object.entries(counts[facet])
      .map(([value, count]) => ({ value, count, label: label(value) }))
      .sort((a, b) => a.label.localeCompare(b.label))
  return (
    <div className="mb-4 flex flex-wrap items-center gap-2">
      <SearchBox label="Search events" className="basis-full lg:flex-1" />
      <Filter label="Cluster" param="cluster" options={options('cluster', (name) => name || 'No cluster')} />
      <Filter label="Team" param="team" options={options('team', (team) => team || 'No team')} />
      <Filter label="Action" param="action" options={options('action', actionLabel)} />
      <Filter label="Actor" param="actor" options={options('actor', (actor) => actor || 'Unknown')} />
      <DayFilter label="From" param="from" />
      <DayFilter label="To" param="to" />
      {filtered && (
        <LinkButton href="/audit" variant="ghost">
          Clear
        </LinkButton>
      )}
    </div>
  )
}
