import { notFound } from 'next/navigation'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { pageContext } from '@/lib/entry/auth/page-context'
import type { App } from '@/lib/services/app'
import { findConnector } from '@/lib/services/connectors/get'

interface TabContext {
  app: App
  caller: Caller
  address: ConnectorKey
  /** Without one, a tab renders nothing, and the layout says that there is no such connector. */
  connector: ConnectorDetail | undefined
}

export async function tabContext(props: ConnectorPageProps): Promise<TabContext> {
  const { app, caller } = await pageContext()
  const address = await connectorKeyOf(props)
  if (!app.clusters.has(address.cluster)) notFound()
  return { app, caller, address, connector: findConnector(app, caller, address) }
}
