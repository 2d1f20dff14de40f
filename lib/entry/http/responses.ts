import { requestApiPath, type ChangeRequest } from '@/lib/contract/schemas/request'
import type { Connector } from '@/lib/domain/connector/view'
import type { Saved } from '@/lib/services/connectors/save'

export function connectorResponse(connector: Connector, status = 200): Response {
  return Response.json(connector, { status, headers: connector.revision ? { ETag: `"${connector.revision}"` } : {} })
}

/** A request's revision is no `ETag`, which a script would take for the connector's. */
export function requestedResponse(request: ChangeRequest): Response {
  return Response.json(request, { status: 202, headers: { Location: requestApiPath(request.id) } })
}

export function savedResponse(saved: Saved): Response {
  if (saved.outcome === 'requested') return requestedResponse(saved.request)
  return connectorResponse(saved.connector, saved.outcome === 'created' ? 201 : 200)
}

export const noContent = (): Response => new Response(null, { status: 204 })
