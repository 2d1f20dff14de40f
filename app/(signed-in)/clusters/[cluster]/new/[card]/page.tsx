import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { CardIcon } from '@/components/catalog/card-icon'
import { SourceNotice } from '@/components/catalog/source-notice'
import { ConnectorForm } from '@/components/form/connector-form'
import { NoForm, NoTeam } from '@/components/form/no-form'
import { Alert } from '@/components/ui/alert'
import { PageHeader } from '@/components/ui/page-header'
import { decodeParam } from '@/lib/base/text'
import { withQuery } from '@/lib/contract/paths'
import { usableBindings } from '@/lib/domain/catalog/editing/choose-binding'
import { sinkForSource } from '@/lib/domain/catalog/editing/sink-for-source'
import { pageContext } from '@/lib/entry/auth/page-context'
import { formContext } from '@/lib/services/cards/form-context'
import { findOffer } from '@/lib/services/cards/offers'
import { getSourceOutput } from '@/lib/services/connectors/get-source-output'

export const metadata: Metadata = { title: 'New connector' }

export default async function NewConnectorPage(props: {
  params: Promise<{ cluster: string; card: string }>
  searchParams: Promise<Partial<Record<'source' | 'binding', string | string[]>>>
}): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const params = await props.params
  const cluster = decodeParam(params.cluster)
  const options = (await formContext(app, caller, cluster)) ?? notFound()
  const offer = (await findOffer(app, cluster, decodeParam(params.card))) ?? notFound()
  const { card, missing, fault } = offer
  const { source: name, binding: wanted } = await props.searchParams
  const bindings = usableBindings(offer)
  const chosen = bindings.find(({ id }) => id === wanted)
  const binding = chosen ?? offer.binding
  const source =
    typeof name === 'string' && card.direction === 'sink'
      ? await getSourceOutput(app, caller, { cluster, name })
      : undefined
  const filled = source && binding && sinkForSource({ card, binding }, source)
  const back = { href: withQuery('/catalog', '', { cluster, source: source?.name ?? null }), label: 'Catalog' }

  return (
    <>
      <PageHeader
        title={`New ${card.title}`}
        description={card.summary}
        icon={<CardIcon cardId={card.id} family={card.family} size="lg" />}
        breadcrumbs={[back]}
      />
      {!options.admin && options.teams.length === 0 ? (
        <NoTeam back={back} />
      ) : card.adminOnly && !options.admin ? (
        <NoForm title="This card is for admins" back={back}>
          Its plugin can reach the Connect worker&apos;s own files or commands. Ask an admin to create the connector.
        </NoForm>
      ) : fault ? (
        <NoForm
          title={
            card.origin === 'settings'
              ? 'The platform team has to correct this card'
              : `Its plugin is not usable on ${cluster}`
          }
          back={back}
        >
          {fault}
        </NoForm>
      ) : missing ? (
        <NoForm title={`Its plugin is not installed on ${cluster}`} back={back}>
          Ask the platform team to install <code>{missing}</code>.
        </NoForm>
      ) : !binding ? (
        <NoForm title={`Kafka Connect on ${cluster} has not answered yet`} back={back}>
          The form depends on the plugins that it has. Reload this page when it is back.
        </NoForm>
      ) : (
        <>
          {wanted && !chosen && (
            <Alert tone="warning" className="mb-5" title={`The plugin that this link asks for is not on ${cluster}`}>
              The form is for the one that this cluster recommends.
            </Alert>
          )}
          {source && <SourceNotice source={source} advice={filled?.advice} />}
          <ConnectorForm
            cluster={cluster}
            start={filled?.bound ?? { card, binding }}
            bindings={bindings}
            options={options}
            cancelHref={back.href}
          />
        </>
      )}
    </>
  )
}
