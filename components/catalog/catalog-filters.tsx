import type { ReactNode } from 'react'
import { Filter } from '@/components/ui/filter'
import { SearchBox } from '@/components/ui/search-box'
import { SegmentedLinks } from '@/components/ui/segmented-links'
import { withQuery } from '@/lib/contract/paths'
import type { Card } from '@/lib/domain/catalog/card'
import { searchCards, type CardQuery } from '@/lib/domain/catalog/search'

const DIRECTIONS = [
  { direction: undefined, label: 'All' },
  { direction: 'source', label: 'Sources' },
  { direction: 'sink', label: 'Sinks' },
]

interface CatalogFiltersProps {
  cards: readonly Card[]
  query: CardQuery & { cluster?: string }
  cluster: string
  clusters: string[]
  /** A sink for a source has its direction and its cluster already. */
  forSource: boolean
}

export function CatalogFilters({ cards, query, cluster, clusters, forSource }: CatalogFiltersProps): ReactNode {
  const count = (change: CardQuery): number => searchCards(cards, { ...query, ...change }).length
  const current = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString()
  const href = (changes: Record<string, string | null>): string => withQuery('/catalog', current, changes)
  const families = [...new Set(cards.map((card) => card.family))].sort()
  return (
    <div className="mb-5 flex flex-wrap items-center gap-2">
      <SearchBox label="Search the catalog" className="min-w-56 flex-1 basis-full sm:basis-0" />
      {!forSource && (
        <SegmentedLinks
          label="Direction"
          segments={DIRECTIONS.map(({ direction, label }) => ({
            label,
            href: href({ direction: direction ?? null }),
            current: query.direction === direction,
            count: count({ direction }),
          }))}
        />
      )}
      <Filter
        label="Family"
        param="family"
        options={families.map((family) => ({ value: family, label: family, count: count({ family }) }))}
      />
      {clusters.length > 1 && !forSource && (
        <SegmentedLinks
          label="Cluster"
          segments={clusters.map((name) => ({ label: name, href: href({ cluster: name }), current: name === cluster }))}
        />
      )}
    </div>
  )
}
