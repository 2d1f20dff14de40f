import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ConnectorForm } from '@/components/form/connector-form'
import { NoForm } from '@/components/form/no-form'
import { titleOf } from '@/components/requests/labels'
import { Alert } from '@/components/ui/alert'
import { LinkButton } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { requestPath } from '@/lib/contract/schemas/request'
import { pageContext } from '@/lib/entry/auth/page-context'
import { formContext } from '@/lib/services/cards/form-context'
import { matchCard } from '@/lib/services/cards/get'
import { amendmentStart } from '@/lib/services/requests/amend'
import { findRequest } from '@/lib/services/requests/read'

export const metadata: Metadata = { title: 'Amend request' }

export default async function AmendRequestPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const request = (await findRequest(app, caller, (await params).id)) ?? notFound()
  const { id, cluster, name, team, status, comment, verdict, refusals } = request
  const { edits, editedMarks, stale, ...connector } = amendmentStart(app, id) ?? notFound()
  const { teams, admin, kafkaClusters } = (await formContext(app, caller, cluster)) ?? notFound()
  const back = { href: requestPath(id), label: titleOf(request) }
  const refusal = refusals.amend ?? (status === 'open' || status === 'rejected' ? null : `It has been ${status}.`)

  return (
    <>
      <PageHeader
        title={`Amend the request for ${name}`}
        description={`On ${cluster}`}
        breadcrumbs={[{ href: '/requests', label: 'Requests' }, back]}
      />
      {status === 'rejected' && verdict && (
        <Alert tone="warning" title={`Rejected by ${verdict.by}`} className="mb-6 whitespace-pre-wrap">
          {verdict.comment}
        </Alert>
      )}
      {status === 'open' && !refusal && (
        <Alert
          title="The form starts from your open request"
          className="mb-6"
          action={
            <LinkButton href={back.href} size="sm">
              View the request
            </LinkButton>
          }
        >
          What you change here joins it. To start without its changes, withdraw it first.
        </Alert>
      )}
      {refusal ? (
        <NoForm title="You cannot amend this request" back={back}>
          {refusal}
        </NoForm>
      ) : (
        <ConnectorForm
          cluster={cluster}
          start={{ name, team, ...connector, request: { id, comment, edits, editedMarks, stale } }}
          bound={await matchCard(app, cluster, edits)}
          options={{ teams, admin, kafkaClusters }}
          cancelHref={back.href}
        />
      )}
    </>
  )
}
