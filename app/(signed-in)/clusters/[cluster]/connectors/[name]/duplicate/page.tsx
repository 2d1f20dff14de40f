import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { CardIcon } from '@/components/catalog/card-icon'
import { ConnectorForm } from '@/components/form/connector-form'
import { NoTeam } from '@/components/form/no-form'
import { PageHeader } from '@/components/ui/page-header'
import { connectorPath } from '@/lib/contract/paths'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { pageContext } from '@/lib/entry/auth/page-context'
import { formContext } from '@/lib/services/cards/form-context'
import { matchCard } from '@/lib/services/cards/get'
import { findConnector } from '@/lib/services/connectors/get'
import { hasSuggestedTopic, withOwnTopic } from '@/lib/services/dead-letters/topic-name'

export const metadata: Metadata = { title: 'Duplicate connector' }

export default async function DuplicatePage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const { cluster, name } = await connectorKeyOf(props)
  const original = findConnector(app, caller, { cluster, name }) ?? notFound()
  const { config, markedSecret, team } = original
  const options = (await formContext(app, caller, cluster)) ?? notFound()
  const { cardId, family, title } = describeConfig(config)
  const copy = { cluster, name: `${name}-copy`, team, config }
  const back = { href: connectorPath({ cluster, name }), label: name }

  return (
    <>
      <PageHeader
        title={`Duplicate ${name}`}
        description={`A new ${title} on ${cluster}. Secrets are not copied.`}
        icon={<CardIcon cardId={cardId} family={family} size="lg" />}
        breadcrumbs={[{ href: '/registry', label: 'Registry' }, back]}
      />
      {!options.admin && options.teams.length === 0 ? (
        <NoTeam back={back} />
      ) : (
        <ConnectorForm
          cluster={cluster}
          start={{
            name: copy.name,
            team,
            config: withOwnTopic(app, original, copy),
            markedSecret,
            namesDeadLetterTopic: hasSuggestedTopic(app, original),
          }}
          bound={await matchCard(app, cluster, config)}
          options={options}
          cancelHref={back.href}
        />
      )}
    </>
  )
}
