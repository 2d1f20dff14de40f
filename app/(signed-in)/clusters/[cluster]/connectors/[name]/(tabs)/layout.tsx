import type { ReactNode } from 'react'
import { connectorKeyOf } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { ConnectorHeader } from '@/components/connector/connector-header'
import { Presence } from '@/components/connector/presence'
import { RunNotice } from '@/components/runs/run-notice'
import { LiveRefresh } from '@/components/shell/live-refresh'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { pageContext } from '@/lib/entry/auth/page-context'
import { findConnector } from '@/lib/services/connectors/get'
import { listRuns } from '@/lib/services/runs/view'
import { findTraffic } from '@/lib/services/traffic/get'

interface LayoutProps {
  params: Promise<ConnectorKey>
  children: ReactNode
}

export default async function ConnectorLayout(props: LayoutProps): Promise<ReactNode> {
  const { app, caller } = await pageContext()
  const address = await connectorKeyOf(props)
  // A cluster that has left the settings still has a history.
  if (!app.clusters.has(address.cluster)) return props.children
  const connector = findConnector(app, caller, address)
  const [run] = listRuns(app, address)
  return (
    <>
      <LiveRefresh only={address} />
      {connector && <ConnectorHeader connector={connector} traffic={findTraffic(app, address)} />}
      {connector && run && <RunNotice address={address} run={run} refusal={connector.refusals.operate} />}
      <Presence {...address} found={connector !== undefined}>
        {props.children}
      </Presence>
    </>
  )
}
