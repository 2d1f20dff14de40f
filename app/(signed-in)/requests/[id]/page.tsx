import { Inbox } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { RequestView } from '@/components/requests/request-view'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { REQUEST_DAYS } from '@/lib/contract/schemas/request'
import { pageContext } from '@/lib/entry/auth/page-context'
import { findConnector } from '@/lib/services/connectors/get'
import { findRequest } from '@/lib/services/requests/read'

export const metadata: Metadata = { title: 'Request' }

export default async function RequestPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const request = await findRequest(app, caller, (await params).id)
  const connectorKey = request && { cluster: request.cluster, name: request.name }
  return (
    <>
      <LiveRefresh only={connectorKey} />
      {request && connectorKey ? (
        <RequestView
          key={request.id}
          request={request}
          exists={findConnector(app, caller, connectorKey) !== undefined}
        />
      ) : (
        <EmptyState
          icon={Inbox}
          heading="h1"
          title="There is no such request"
          action={<LinkButton href="/requests">Go to the requests</LinkButton>}
        >
          A closed request is kept for {REQUEST_DAYS} days. History keeps its steps.
        </EmptyState>
      )}
    </>
  )
}
