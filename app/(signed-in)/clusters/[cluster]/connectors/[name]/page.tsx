import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ConnectorView } from '@/components/connector/connector-view'
import { Presence } from '@/components/connector/presence'
import { Waiting } from '@/components/requests/waiting'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { decodeParam } from '@/lib/base/text'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { pageContext } from '@/lib/entry/auth/page-context'
import { listClusters } from '@/lib/services/clusters/list'
import { findConnector } from '@/lib/services/connectors/get'
import { findLag } from '@/lib/services/connectors/get-lag'
import { heldChanges } from '@/lib/services/connectors/held-write'
import { waitingRequests } from '@/lib/services/requests/read'

interface Props {
  params: Promise<ConnectorKey>
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: decodeParam((await params).name) }
}

export default async function ConnectorPage({ params }: Props): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const { cluster, name } = await params
  if (!listClusters(app).some((known) => known.name === cluster)) notFound()
  const address = { cluster, name: decodeParam(name) }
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
