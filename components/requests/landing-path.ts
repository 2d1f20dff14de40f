import { connectorPath } from '@/lib/contract/paths'
import type { ConnectorKey } from '@/lib/domain/connector/key'

/** Where a save leads: to its request if it waits for review, and otherwise to the connector. */
export function landingPath(answer: { status: number; headers: Headers }, connector: ConnectorKey): string {
  const request = answer.status === 202 && answer.headers.get('Location')
  return request ? request.replace(/^\/api\/v1/, '') : connectorPath(connector)
}
