import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Offer } from '@/lib/domain/catalog/card'
import type { SourceOutput } from '@/lib/domain/catalog/editing/sink-for-source'
import { CardTile } from './card-tile'

const SHELVES = {
  settings: 'From your platform team',
  curated: 'Ready to use',
  generated: 'Other installed plugins',
  broken: 'Installed, but not usable',
  missing: 'Not installed',
}

function shelfOf({ card, missing, fault }: Offer): string {
  if (missing) return 'missing'
  return fault && card.origin !== 'settings' ? 'broken' : (card.origin ?? 'curated')
}

interface CardListProps {
  offers: Offer[]
  cluster: string
  /** The source that a sink is being chosen for. */
  source?: SourceOutput
  /** What is not installed is folded away, unless it was searched for or nothing else is left. */
  searched: boolean
}

export function CardList({ offers, cluster, source, searched }: CardListProps): ReactNode {
  return (
    <section aria-label="Cards" className="space-y-8">
      {Object.entries(SHELVES).map(([shelf, title]) => {
        const here = offers.filter((offer) => shelfOf(offer) === shelf)
        if (here.length === 0) return null
        const heading = (
          <h2 className="text-[13px] font-medium text-muted">
            {title} <span className="tabular-nums">({here.length})</span>
          </h2>
        )
        const tiles = (
          <ul aria-label={title} className="mt-3 grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
            {here.map((offer) => (
              <CardTile key={offer.card.id} offer={offer} cluster={cluster} source={source} />
            ))}
          </ul>
        )
        return shelf === 'missing' ? (
          <details key={shelf} open={searched || here.length === offers.length} className="group/fold">
            <summary className="flex w-fit cursor-pointer list-none items-center gap-1.5 rounded-md py-1 pr-2 [&::-webkit-details-marker]:hidden">
              <ChevronRight aria-hidden className="size-4 text-muted transition-transform group-open/fold:rotate-90" />
              {heading}
            </summary>
            {tiles}
          </details>
        ) : (
          <div key={shelf}>
            {heading}
            {tiles}
          </div>
        )
      })}
    </section>
  )
}
