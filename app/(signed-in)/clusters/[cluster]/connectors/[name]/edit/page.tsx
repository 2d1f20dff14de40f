import type { Metadata } from 'next'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { CardIcon } from '@/components/catalog/card-icon'
import { ConnectorForm } from '@/components/form/connector-form'
import { NoForm } from '@/components/form/no-form'
import { PageHeader } from '@/components/ui/page-header'
import { connectorPath } from '@/lib/contract/paths'
import { requestPath } from '@/lib/contract/schemas/request'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { pageContext } from '@/lib/entry/auth/page-context'
import { formContext } from '@/lib/services/cards/form-context'
import { cardForConfig } from '@/lib/services/cards/offers'
import { findConnector } from '@/lib/services/connectors/get'
import { ownRequest } from '@/lib/services/requests/stored'

export const metadata: Metadata = { title: 'Edit connector' }

export default async function EditConnectorPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const { cluster, name } = await connectorKeyOf(props)
  const { config, markedSecret, team, revision, refusals } = findConnector(app, caller, { cluster, name }) ?? notFound()
  const { teams, admin, kafkaClusters } = (await formContext(app, caller, cluster)) ?? notFound()
  const bound = cardForConfig(app, cluster, config)
  const described = describeConfig(config)
  const { cardId, family } = described
  const { title } = bound?.card.origin === 'settings' ? bound.card : described
  const back = { href: connectorPath({ cluster, name }), label: name }
  const refusal = refusals.edit ?? (revision === null ? 'It has no record in the registry.' : null)
  // A save would replace the caller's open request, so the form has to start from it.
  const request = ownRequest(app, caller, { cluster, name }, 'save')
  if (!refusal && request?.status === 'open') redirect(`${requestPath(request.id)}/amend`)

  return (
    <>
      <PageHeader
        title={`Edit ${name}`}
        description={`${title} on ${cluster}`}
        icon={<CardIcon cardId={cardId} family={family} size="lg" />}
        breadcrumbs={[{ href: '/registry', label: 'Registry' }, back]}
      />
      {refusal ? (
        <NoForm title="You cannot edit this connector" back={back}>
          {refusal}
        </NoForm>
      ) : (
        <ConnectorForm
          cluster={cluster}
          start={{ name, config, markedSecret, team, revision }}
          bound={bound}
          options={{ teams, admin, kafkaClusters }}
          cancelHref={back.href}
        />
      )}
    </>
  )
}
