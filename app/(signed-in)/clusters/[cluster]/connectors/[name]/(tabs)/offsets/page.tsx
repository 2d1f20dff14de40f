import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { blockedActions } from '@/components/connector/blocked-actions'
import { OffsetsGuide } from '@/components/offsets/offsets-guide'
import { Waiting } from '@/components/requests/waiting'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { LinkButton } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { connectorPath } from '@/lib/contract/paths'
import { historyPath } from '@/lib/contract/schemas/history'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { pageContext } from '@/lib/entry/auth/page-context'
import { describeCluster } from '@/lib/services/clusters/list'
import { findConnector } from '@/lib/services/connectors/get'
import { offsetsObstacle } from '@/lib/services/offsets/apply'
import { waitingRequests } from '@/lib/services/requests/read'
import { readCurrent } from '@/lib/services/write/commit'

const querySchema = z.object({ restore: z.string().optional().catch(undefined) })

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: `Offsets of ${(await connectorKeyOf(props)).name}` }
}

export default async function OffsetsPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const address = await connectorKeyOf(props)
  const connector = findConnector(app, caller, address) ?? notFound()
  const current = readCurrent(app, address)
  const { operate, edit } = blockedActions(connector)
  const { connectVersion } = describeCluster(app, current.cluster)
  const requests = waitingRequests(app, caller, address).filter(({ kind }) => kind === 'offsets')
  return (
    <>
      <LiveRefresh only={address} />
      <PageHeader
        title="Offsets"
        description="Where the connector carries on from when it starts."
        breadcrumbs={[
          { href: '/registry', label: 'Registry' },
          { href: connectorPath(address), label: address.name },
        ]}
        actions={<LinkButton href={historyPath(address)}>History</LinkButton>}
      />
      <div className="space-y-5">
        <Waiting connector={connector} requests={requests} held={undefined} />
        <OffsetsGuide
          address={address}
          standing={{ state: connector.state, sync: connector.sync, health: connector.health }}
          refusals={{
            operate,
            stop: versionRefusal(connectVersion, 'stop'),
            change: edit ?? offsetsObstacle(app, current),
          }}
          restore={querySchema.parse(await props.searchParams).restore}
        />
      </div>
    </>
  )
}
