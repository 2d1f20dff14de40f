import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { Link } from '@/components/ui/link'
import { newConnectorPath, withQuery } from '@/lib/contract/paths'
import type { Offer } from '@/lib/domain/catalog/card'
import { sinkForSource, type SourceOutput } from '@/lib/domain/catalog/editing/sink-for-source'
import { CardIcon } from './card-icon'

interface CardTileProps {
  offer: Offer
  cluster: string
  source?: SourceOutput
}

export function CardTile({ offer, cluster, source }: CardTileProps): ReactNode {
  const { card, binding, missing, fault } = offer
  const untested = (binding ?? card.bindings[0])?.untested
  const unusable = Boolean(missing ?? fault)
  const advice = source && binding && sinkForSource({ card, binding }, source).advice
  const href = withQuery(newConnectorPath(cluster, card.id), '', { source: source?.name ?? null })
  return (
    <li
      className={cn(
        'group relative flex min-w-0 flex-col gap-3 rounded-xl border p-5 outline-offset-2 outline-accent transition has-focus-visible:outline-2',
        unusable ? 'border-dashed' : 'bg-surface shadow-xs hover:border-line-strong hover:shadow-md',
      )}
    >
      <div className="flex items-center gap-3">
        <CardIcon cardId={card.id} family={card.family} className={cn(unusable && 'grayscale')} />
        <div className="min-w-0 flex-1">
          <h3 className="font-semibold">
            {unusable ? (
              card.title
            ) : (
              <Link href={href} className="outline-none after:absolute after:inset-0">
                {card.title}
              </Link>
            )}
          </h3>
          <p className="text-xs text-muted">{card.family}</p>
        </div>
        {!unusable && (
          <ArrowRight aria-hidden className="size-4 text-muted opacity-0 transition group-hover:opacity-100" />
        )}
      </div>
      <p className="flex-1 wrap-anywhere text-muted">{card.summary}</p>
      <div className="flex flex-wrap gap-1.5">
        <Badge>{card.direction === 'source' ? 'Source · into Kafka' : 'Sink · out of Kafka'}</Badge>
        {missing && <Badge tone="warning">Not installed</Badge>}
        {fault && <Badge tone="warning">{card.origin === 'settings' ? 'Needs correcting' : 'Not usable'}</Badge>}
        {untested && <Badge tone="warning">Not tested</Badge>}
        {advice?.unreadable && <Badge tone="warning">Cannot read its format</Badge>}
        {card.adminOnly && <Badge>Admins only</Badge>}
      </div>
      {untested && <p className="text-xs wrap-anywhere text-muted">{untested}</p>}
      {fault && <p className="text-xs wrap-anywhere text-muted">{fault}</p>}
      {missing && !fault && (
        <p className="text-xs text-muted">
          Ask the platform team to install <code className="wrap-anywhere text-fg">{missing}</code> on {cluster}.
        </p>
      )}
    </li>
  )
}
