import { connectorPath, type ConnectorAddress } from '@/lib/contract/paths'

/** Where a save leads: to its request if it waits for review, and otherwise to the connector. */
export function landingPath(answer: { status: number; headers: Headers }, connector: ConnectorAddress): string {
  const request = answer.status === 202 && answer.headers.get('Location')
  return request ? request.replace(/^\/api\/v1/, '') : connectorPath(connector)
}
