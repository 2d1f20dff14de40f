import { Problem } from '@/lib/base/problem'
import type { Selection } from '@/lib/contract/schemas/selection'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { clusterOf, type App } from '@/lib/services/app'
import { matchingConnectors } from './list'

const idOf = ({ cluster, name }: ConnectorKey): string => `${cluster}/${name}`

export const distinct = (connectorKeys: ConnectorKey[]): ConnectorKey[] => [
  ...new Map(connectorKeys.map((each) => [idOf(each), each])).values(),
]

/** The connectors that a selection's filters match, without those that it excepts. */
export function selectMatching(app: App, { except = [], ...filters }: Exclude<Selection, unknown[]>): Connector[] {
  if (filters.cluster !== undefined) clusterOf(app, filters.cluster)
  const excepted = new Set(except.map(idOf))
  return matchingConnectors(app, filters).filter((connector) => !excepted.has(idOf(connector)))
}

/** What a bulk change works on. A name that does not exist stays in, to get its own refusal. */
export function selectConnectorKeys(app: App, selection: Selection): ConnectorKey[] {
  if (Array.isArray(selection)) return distinct(selection)
  const connectors = selectMatching(app, selection)
  if (connectors.length === 0) throw new Problem('not-found', 'No connector matches.')
  return connectors
}
