import { decodeParam } from '@/lib/base/text'
import type { ConnectorKey } from '@/lib/domain/connector/key'

export interface ConnectorPageProps {
  params: Promise<ConnectorKey>
  searchParams: Promise<unknown>
}

export async function connectorKeyOf({ params }: Pick<ConnectorPageProps, 'params'>): Promise<ConnectorKey> {
  const { cluster, name } = await params
  return { cluster: decodeParam(cluster), name: decodeParam(name) }
}
