import { connectorPath } from '@/lib/contract/paths'
import { requestPath } from '@/lib/contract/schemas/request'
import type { ConnectorKey } from '@/lib/domain/connector/key'

export type SaveAnswer = { status: 202; data: { id: string } } | { status: 200 | 201 }

/** Where a save leads: to its request if it waits for review, and otherwise to the connector. */
export function landingPath(answer: SaveAnswer, connector: ConnectorKey): string {
  return answer.status === 202 ? requestPath(answer.data.id) : connectorPath(connector)
}
