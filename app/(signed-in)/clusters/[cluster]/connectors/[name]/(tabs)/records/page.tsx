import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { tabContext } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/(tabs)/tab-context'
import { connectorKeyOf, type ConnectorPageProps } from '@/app/(signed-in)/clusters/[cluster]/connectors/[name]/params'
import { recordsSearchSchema } from '@/components/records/query'
import { RecordsView } from '@/components/records/records-view'

export async function generateMetadata(props: ConnectorPageProps): Promise<Metadata> {
  return { title: `Records of ${(await connectorKeyOf(props)).name}` }
}

export default async function RecordsPage(props: ConnectorPageProps): Promise<ReactNode> {
  const { address, connector } = await tabContext(props)
  return connector && <RecordsView address={address} search={recordsSearchSchema.parse(await props.searchParams)} />
}
