import { describeConfig, type Description } from '@/lib/domain/catalog/describe'
import { connectorClass } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { toCsv, type Cell } from '@/lib/services/csv'
import { matchingConnectors, type ConnectorQuery } from './list'

const COLUMNS: Record<string, (connector: Connector, description: Description) => Cell> = {
  cluster: ({ cluster }) => cluster,
  name: ({ name }) => name,
  team: ({ team }) => team,
  type: (_, { title }) => title,
  direction: (_, { direction }) => direction,
  class: ({ config }) => connectorClass(config),
  topics: (_, { topics }) => topics.join(', '),
  state: ({ state }) => state,
  sync: ({ sync }) => sync,
  health: ({ health }) => health,
  message: ({ message }) => message,
  policy: ({ violations }) => violations.map(({ key, rule }) => `${key} (${rule})`).join(', '),
  changedAt: ({ changedAt }) => changedAt,
  changedBy: ({ changedBy }) => changedBy,
}

/** All that match, in the listing's order. */
export function registryCsv(app: App, query: ConnectorQuery): string {
  const rows = matchingConnectors(app, query).map((connector) => {
    const description = describeConfig(connector.config)
    return Object.values(COLUMNS).map((cell) => cell(connector, description))
  })
  return toCsv(Object.keys(COLUMNS), rows)
}
