import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { LinkButton } from '@/components/ui/button'
import { Card } from '@/components/ui/panel'
import { counted } from '@/lib/base/text'
import { pathWith } from '@/lib/contract/paths'
import type { AuditEvent, AuditPage } from '@/lib/contract/schemas/history'

interface EventListProps {
  page: AuditPage
  path: string
  query: Record<string, string | number | undefined>
  empty: ReactNode
  row: (event: AuditEvent) => ReactNode
}

export function EventList({ page, path, query, empty, row }: EventListProps): ReactNode {
  const { items, total, next, complete, omittedUntil } = page
  return (
    <>
      {!complete && (
        <Alert tone="warning" title="Events may be missing" className="mb-4">
          Patchbay has not read the history topic to its end. Reload in a moment.
        </Alert>
      )}
      {omittedUntil && !next && (
        <Alert tone="warning" title="Older events are left out" className="mb-4">
          History has more events than Patchbay can list. Those up to {omittedUntil.slice(0, 10)} are only in an export.
        </Alert>
      )}
      <Card>
        {items.length === 0 ? (
          empty
        ) : (
          <ol aria-label="Events" className="divide-y">
            {items.map(row)}
          </ol>
        )}
      </Card>
      <nav aria-label="Pages" className="mt-3 flex h-8 items-center gap-2">
        <p aria-live="polite" className="mr-auto text-[13px] text-muted tabular-nums">
          {items.length < total && `${items.length} of `}
          {counted(total, 'event')}
        </p>
        {query.cursor !== undefined && (
          <LinkButton size="sm" href={pathWith(path, { ...query, cursor: undefined })}>
            Newest
          </LinkButton>
        )}
        {next && (
          <LinkButton size="sm" href={pathWith(path, { ...query, cursor: next })}>
            Older
            <ChevronRight aria-hidden />
          </LinkButton>
        )}
      </nav>
    </>
  )
}
