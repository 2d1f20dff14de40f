import { History } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { blockedActions } from '@/components/connector/blocked-actions'
import { ComparisonView } from '@/components/history/comparison-view'
import { EventList } from '@/components/history/event-list'
import { EventRow } from '@/components/history/event-row'
import { historyQuerySchema } from '@/components/history/query'
import { RestoreButton } from '@/components/history/restore-button'
import { RevisionPicker } from '@/components/history/revision-picker'
import { RollbackButton } from '@/components/history/rollback-button'
import { Badge } from '@/components/ui/badge'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { Panel } from '@/components/ui/panel'
import { historyPath, type AuditEvent } from '@/lib/contract/schemas/history'
import { revisionRefusal } from '@/lib/domain/access/access'
import { isAdmin } from '@/lib/domain/access/caller'
import { pageContext } from '@/lib/entry/auth/page-context'
import { findConnector } from '@/lib/services/connectors/get'
import { listEvents } from '@/lib/services/history/list-events'
import { listDeleted } from '@/lib/services/history/restore-deleted'
import { compareRevisions, listRevisions } from '@/lib/services/history/revisions'

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: `History of ${(await connectorKeyOf(props)).name}` }
}

export default async function HistoryPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const address = await connectorKeyOf(props)
  const { cluster, name } = address
  const query = historyQuerySchema.parse(await props.searchParams)
  const page = await listEvents(app, { ...address, cursor: query.cursor })
  const connector = findConnector(app, caller, address)
  const deleted = isAdmin(caller)
    ? listDeleted(app, caller).find((it) => it.cluster === cluster && it.name === name)
    : undefined

  const revisions = await listRevisions(app, address)
  const known = (id: string | undefined): string | undefined =>
    revisions.find(({ revision }) => revision === id)?.revision
  const [from, to] = [known(query.from) ?? revisions[1]?.revision, known(query.to) ?? revisions[0]?.revision]

  function offer({ revision, team }: AuditEvent): ReactNode {
    if (!revision || !connector?.revision) return null
    if (revision === connector.revision) return <Badge>Current</Badge>
    const refusal = blockedActions(connector).edit ?? revisionRefusal(caller, team)
    return <RollbackButton {...address} revision={revision} current={connector.revision} refusal={refusal} />
  }

  return (
    <>
      {!connector && (
        <PageHeader
          title="History"
          description={<span className="wrap-anywhere">{`${name} is not on ${cluster}`}</span>}
          breadcrumbs={[{ href: '/registry', label: 'Registry' }]}
          actions={deleted && <RestoreButton {...deleted} />}
        />
      )}
      {connector && deleted && (
        <div className="mb-4 flex justify-end">
          <RestoreButton {...deleted} />
        </div>
      )}
      <div className="grid items-start gap-5 lg:grid-cols-2">
        <div className={from ? 'min-w-0' : 'min-w-0 lg:col-span-2'}>
          <EventList
            page={page}
            path={historyPath(address)}
            query={query}
            row={(event) => (
              <EventRow key={event.id} event={event}>
                {offer(event)}
              </EventRow>
            )}
            empty={
              <EmptyState
                icon={History}
                title="No events"
                action={<LinkButton href="/audit">Open the audit trail</LinkButton>}
              >
                History is kept for {app.settings.kafka.historyDays} days.
              </EmptyState>
            }
          />
        </div>
        {from && to && (
          <Panel title="Compare revisions" flush>
            <RevisionPicker revisions={revisions} from={from} to={to} />
            <ComparisonView {...await compareRevisions(app, address, from, to)} />
          </Panel>
        )}
      </div>
    </>
  )
}
