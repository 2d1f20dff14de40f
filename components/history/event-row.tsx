import { ShieldAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { EarlierOffsets } from '@/components/offsets/earlier-offsets'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import { RelativeTime } from '@/components/ui/relative-time'
import { actionLabel, byline, marksLine, stateLine } from '@/lib/contract/event-words'
import { historyPath, shortRevision, type AuditEvent } from '@/lib/contract/schemas/history'
import { requestPath } from '@/lib/contract/schemas/request'
import { describeAllowance } from '@/lib/domain/connector/warning'
import { actionTone } from './actions'
import { ComparisonView } from './comparison-view'

const MAX_CHANGES = 50
const QUOTE = 'border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap text-fg/80'

interface EventRowProps {
  event: AuditEvent
  /** Names the connector, for a list that holds several. */
  named?: boolean
  children?: ReactNode
}

export function EventRow({ event, named, children }: EventRowProps): ReactNode {
  const { cluster, name, team, formerTeam, action, revision, comment, changes, uncompared } = event
  const keys = changes.length + uncompared.length
  const owner = formerTeam === undefined ? team : `${formerTeam ?? 'no team'} → ${team ?? 'no team'}`
  return (
    <li className="space-y-2 px-4 py-3 sm:px-5">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 space-y-1">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
            <Badge tone={actionTone(action)} className="max-w-56">
              <span className="truncate">{actionLabel(action)}</span>
            </Badge>
            {named && name && (
              <Link href={historyPath(event)} className="rounded-sm font-medium hover:underline">
                {name}
              </Link>
            )}
            <span>{byline(event)}</span>
            {event.unverified && (
              <Badge tone="warning">
                <ShieldAlert aria-hidden />
                Unverified
              </Badge>
            )}
          </p>
          <p className="flex flex-wrap items-baseline gap-x-3 text-[13px] text-muted tabular-nums">
            <RelativeTime time={event.at} />
            {named && cluster && <span>{cluster}</span>}
            {owner && <span>{owner}</span>}
            {event.request && (
              <Link href={requestPath(event.request)} className="rounded-sm underline">
                Request
              </Link>
            )}
            {revision && <code className="text-xs">{shortRevision(revision)}</code>}
          </p>
        </div>
        {children}
      </div>
      {comment && <p className={QUOTE}>{comment}</p>}
      {event.approverComment && (
        <p className={QUOTE}>
          <span className="font-medium">{event.approver}:</span> {event.approverComment}
        </p>
      )}
      {event.state && <p className="text-[13px] text-muted">{stateLine(event.state)}</p>}
      {event.quiet && <p className="text-[13px] wrap-anywhere text-muted">{describeAllowance(event.quiet)}</p>}
      {event.marks && <p className="text-[13px] wrap-anywhere text-muted">{marksLine(event.marks)}</p>}
      {event.keepsOffsets && (
        <EarlierOffsets cluster={cluster} name={name} event={event.id} rejected={action === 'reject'} />
      )}
      {keys > 0 && (
        <details>
          <summary className="w-fit cursor-pointer rounded-sm text-[13px] text-muted hover:text-fg">
            {keys} {keys === 1 ? 'key' : 'keys'}
          </summary>
          <div className="mt-2 overflow-hidden rounded-lg border">
            <ComparisonView changes={changes} uncompared={uncompared} limit={MAX_CHANGES} />
          </div>
        </details>
      )}
    </li>
  )
}
