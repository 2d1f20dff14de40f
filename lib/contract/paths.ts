import type { ConnectorKey } from '@/lib/domain/connector/key'

const clusterPath = (cluster: string): string => `/clusters/${encodeURIComponent(cluster)}`

export const connectorPath = ({ cluster, name }: ConnectorKey): string =>
  `${clusterPath(cluster)}/connectors/${encodeURIComponent(name)}`

export const editConnectorPath = (connector: ConnectorKey): string => `${connectorPath(connector)}/edit`

export const newConnectorPath = (cluster: string, card: string): string =>
  `${clusterPath(cluster)}/new/${encodeURIComponent(card)}`

export const duplicateConnectorPath = (connector: ConnectorKey): string => `${connectorPath(connector)}/duplicate`

export const prefilledFormPath = (cluster: string): string => `${clusterPath(cluster)}/new`

/** A path with these changes to its query. Null removes a parameter. */
export function withQuery(path: string, query: string, changes: Record<string, string | null>): string {
  const params = new URLSearchParams(query)
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) params.delete(key)
    else params.set(key, value)
  }
  const text = params.toString()
  return text ? `${path}?${text}` : path
}

export const offsetsPath = (connector: ConnectorKey): string => `${connectorPath(connector)}/offsets`

export const recordsPath = (connector: ConnectorKey): string => `${connectorPath(connector)}/records`

export const deadLettersPath = (connector: ConnectorKey): string => `${connectorPath(connector)}/dead-letters`

export const configurationPath = (connector: ConnectorKey): string => `${connectorPath(connector)}/configuration`

export const pathWith = (path: string, query: Record<string, string | number | undefined>): string =>
  withQuery(path, '', Object.fromEntries(Object.entries(query).map(([key, value]) => [key, value?.toString() ?? null])))
