import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ConnectorView } from '@/components/connector/connector-view'
import { Presence } from '@/components/connector/presence'
import { Waiting } from '@/components/requests/waiting'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listClusters } from '@/lib/services/clusters/list'
import { findConnector } from '@/lib/services/connectors/get'
import { findLag } from '@/lib/services/connectors/get-lag'
import { heldChanges } from '@/lib/services/connectors/held-write'
import { waitingRequests } from '@/lib/services/requests/read'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: (await connectorKeyOf(props)).name }
}

export default async function ConnectorPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const address = await connectorKeyOf(props)
  if (!listClusters(app).some((known) => known.name === address.cluster)) notFound()
  const connector = findConnector(app, caller, address)
  return (
    <>
      <LiveRefresh only={address} />
      <Presence {...address} found={connector !== undefined}>
        {connector && (
          <ConnectorView connector={connector} lag={findLag(app, address)}>
            <Waiting
              connector={connector}
              requests={waitingRequests(app, caller, address)}
              held={heldChanges(app, address)}
            />
          </ConnectorView>
        )}
      </Presence>
    </>
  )
}
