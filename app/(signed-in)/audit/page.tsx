import { Download, History, Trash2 } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { AuditFilters } from '@/components/history/audit-filters'
import { EventList } from '@/components/history/event-list'
import { EventRow } from '@/components/history/event-row'
import { auditQuerySchema } from '@/components/history/query'
import { LinkButton } from '@/components/ui/button'
import { buttonClass } from '@/components/ui/button-style'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { urlOf } from '@/lib/contract/client'
import { historyRoutes } from '@/lib/contract/routes/history'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listEvents } from '@/lib/services/history/list-events'

export const metadata: Metadata = { title: 'Audit trail' }

export default async function AuditPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const query = auditQuerySchema.parse(await searchParams)
  const { cursor, ...filters } = query
  const filtered = Object.values(filters).some((value) => value !== undefined)
  const page = await listEvents(app, query)
  return (
    <>
      <PageHeader
        title="Audit trail"
        description={`Who changed what, when and why, over the last ${app.settings.kafka.historyDays} days.`}
        actions={
          <>
            <LinkButton href="/audit/deleted" disabledReason={isAdmin(caller) ? null : 'This needs an admin.'}>
              <Trash2 aria-hidden />
              Deleted connectors
            </LinkButton>
            {(['csv', 'json'] as const).map((format) => (
              <a
                key={format}
                href={urlOf(historyRoutes.exportEvents, { query: { ...filters, format } })}
                className={buttonClass()}
              >
                <Download aria-hidden />
                {format.toUpperCase()}
              </a>
            ))}
          </>
        }
      />
      <AuditFilters counts={page.counts} filtered={filtered} />
      <EventList
        page={page}
        path="/audit"
        query={query}
        row={(event) => <EventRow key={event.id} event={event} named />}
        empty={
          <EmptyState
            icon={History}
            title={filtered ? 'No event matches' : 'No events'}
            action={
              <LinkButton href={filtered ? '/audit' : '/catalog'}>
                {filtered ? 'Clear search and filters' : 'Browse the catalog'}
              </LinkButton>
            }
          />
        }
      />
    </>
  )
}
