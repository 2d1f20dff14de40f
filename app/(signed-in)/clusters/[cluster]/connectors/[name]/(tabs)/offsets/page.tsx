import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { tabContext } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/(tabs)/tab-context'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { blockedActions } from '@/components/connector/blocked-actions'
import { OffsetsGuide } from '@/components/offsets/offsets-guide'
import { Waiting } from '@/components/requests/waiting'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { describeCluster } from '@/lib/services/clusters/list'
import { offsetsObstacle } from '@/lib/services/offsets/apply'
import { waitingRequests } from '@/lib/services/requests/read'
import { readCurrent } from '@/lib/services/write/commit'

const querySchema = z.object({ restore: z.string().optional().catch(undefined) })

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: `Offsets of ${(await connectorKeyOf(props)).name}` }
}

export default async function OffsetsPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { app, caller, address, connector } = await tabContext(props)
  if (!connector) return null
  const current = readCurrent(app, address)
  const { operate, edit } = blockedActions(connector)
  const { connectVersion } = describeCluster(app, current.cluster)
  const requests = waitingRequests(app, caller, address).filter(({ kind }) => kind === 'offsets')
  return (
    <div className="space-y-5">
      <p className="text-muted">Offsets say where the connector carries on from when it starts.</p>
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
  )
}
