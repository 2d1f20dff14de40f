import type { ReactNode } from 'react'
import type { Offer } from '@/lib/catalog/card'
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

export function CardList({ offers, cluster }: { offers: Offer[]; cluster: string }): ReactNode {
  return (
    <section aria-label="Cards" className="space-y-8">
      {Object.entries(SHELVES).map(([shelf, title]) => {
        const here = offers.filter((offer) => shelfOf(offer) === shelf)
        if (here.length === 0) return null
        return (
          <div key={shelf}>
            <h2 className="mb-3 text-[13px] font-medium text-muted">
              {title} <span className="tabular-nums">({here.length})</span>
            </h2>
            <ul aria-label={title} className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
              {here.map((offer) => (
                <CardTile key={offer.card.id} offer={offer} cluster={cluster} />
              ))}
            </ul>
          </div>
        )
      })}
    </section>
  )
}
