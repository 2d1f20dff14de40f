import { describeConfig, type Description } from '@/lib/domain/catalog/describe'
import { connectorClass } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { csvHeader, csvRows, type Cell } from '@/lib/services/csv'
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
export function* registryCsv(app: App, query: ConnectorQuery): Generator<string> {
  const connectors = matchingConnectors(app, query)
  yield csvHeader(Object.keys(COLUMNS))
  for (const connector of connectors) {
    const description = describeConfig(connector.config)
    yield csvRows([Object.values(COLUMNS).map((cell) => cell(connector, description))])
  }
}
