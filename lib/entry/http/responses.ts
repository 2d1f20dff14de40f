import { urlOf } from '@/lib/contract/client'
import { reviewRoutes } from '@/lib/contract/routes/review'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import type { Connector } from '@/lib/domain/connector/view'
import type { Saved } from '@/lib/services/connectors/save'

export function connectorResponse(connector: Connector, status = 200): Response {
  return Response.json(connector, { status, headers: connector.revision ? { ETag: `"${connector.revision}"` } : {} })
}

/** A request's revision is no `ETag`, which a script would take for the connector's. */
export function requestedResponse(request: ChangeRequest): Response {
  const Location = urlOf(reviewRoutes.getRequest, { params: request })
  return Response.json(request, { status: 202, headers: { Location } })
}

export function savedResponse(saved: Saved): Response {
  if (saved.outcome === 'requested') return requestedResponse(saved.request)
  return connectorResponse(saved.connector, saved.outcome === 'created' ? 201 : 200)
}

export const fileResponse = (body: BodyInit, type: string, filename: string): Response =>
  new Response(body, { headers: { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${filename}"` } })
