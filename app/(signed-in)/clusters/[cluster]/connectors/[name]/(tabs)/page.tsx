import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { Overview } from '@/components/connector/overview'
import { Waiting } from '@/components/requests/waiting'
import { findLag } from '@/lib/services/connectors/get-lag'
import { heldChanges } from '@/lib/services/connectors/held-write'
import { waitingRequests } from '@/lib/services/requests/read'
import { findTraffic } from '@/lib/services/traffic/get'
import { tabContext } from './tab-context'

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: (await connectorKeyOf(props)).name }
}

export default async function OverviewPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, caller, address, connector } = await tabContext(props)
  if (!connector) return null
  return (
    <Overview connector={connector} traffic={findTraffic(app, address)} lag={findLag(app, address)}>
      <Waiting
        connector={connector}
        requests={waitingRequests(app, caller, address)}
        held={heldChanges(app, address)}
      />
    </Overview>
  )
}
