import { withQuery } from '@/lib/contract/paths'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Health } from '@/lib/domain/connector/view'

/** A connector in a flow picture. A topic is a name or, where no topic fits yet, a pattern. */
export interface FlowConnector extends ConnectorKey {
  team: string | null
  direction: 'source' | 'sink'
  health: Health
  warning?: string | null
  reportedState?: string | null
  /** Drawn only because it shares a topic with those that were asked for. */
  neighbour: boolean
  reads: string[]
  writes: string[]
  /** How many more of its topics there are than the picture holds. */
  moreTopics: number
}

export interface Flow {
  connectors: FlowConnector[]
  /** What the picture leaves out, in sentences. */
  notes: string[]
}

export const connectorFlowPath = ({ cluster, name }: ConnectorKey): string =>
  withQuery('/flow', '', { cluster, connector: name })
