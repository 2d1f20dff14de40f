import type { Connector } from '@/lib/connector/view'

export function connectorResponse(connector: Connector, status = 200): Response {
  return Response.json(connector, { status, headers: connector.revision ? { ETag: `"${connector.revision}"` } : {} })
}

export const noContent = (): Response => new Response(null, { status: 204 })
