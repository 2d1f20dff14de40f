import { Inbox } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { tabContext } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/(tabs)/tab-context'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { DeadLettersView } from '@/components/dead-letters/dead-letters-view'
import { deadLettersSearchSchema } from '@/components/dead-letters/query'
import { SetUpDeadLetters } from '@/components/form/set-up-dead-letters'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Card } from '@/components/ui/panel'
import { recordsPath } from '@/lib/contract/paths'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { findTraffic } from '@/lib/services/traffic/get'

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: `Dead letters of ${(await connectorKeyOf(props)).name}` }
}

export default async function DeadLettersPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, address, connector } = await tabContext(props)
  if (!connector) return null
  const { config, revision, health } = connector
  if (describeConfig(config).direction !== 'sink')
    return (
      <Card>
        <EmptyState
          icon={Inbox}
          title="Only a sink has dead letters"
          action={<LinkButton href={recordsPath(address)}>See its records</LinkButton>}
        />
      </Card>
    )

  const search = deadLettersSearchSchema.parse(await props.searchParams)
  return (
    <div className="space-y-4">
      <SetUpDeadLetters connector={connector} />
      {deadLetterTopicOf(config) ? (
        <DeadLettersView
          address={address}
          search={search}
          traffic={findTraffic(app, address)}
          stamp={`${revision} ${health}`}
        />
      ) : (
        <Card>
          <EmptyState icon={Inbox} title="No dead-letter topic">
            With one, this page lists each record that the sink fails on, by cause.
          </EmptyState>
        </Card>
      )}
    </div>
  )
}
