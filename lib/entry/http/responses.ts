import { streamOf } from '@/lib/base/stream'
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

/** More items than this are encoded a few at a time, while the answer is sent. */
const ITEMS_AT_ONCE = 100

function* inPieces({ items, ...rest }: { items: unknown[] }): Generator<string> {
  for (let from = 0; from < items.length; from += ITEMS_AT_ONCE) {
    yield (from === 0 ? '{"items":[' : ',') + JSON.stringify(items.slice(from, from + ITEMS_AT_ONCE)).slice(1, -1)
  }
  yield `]${JSON.stringify(rest)
    .replace(/^\{(?=")/, ',')
    .replace(/^\{/, '')}`
}

export function jsonResponse(body: object): Response {
  if (!('items' in body) || !Array.isArray(body.items) || body.items.length <= ITEMS_AT_ONCE) return Response.json(body)
  return new Response(streamOf(inPieces(body as { items: unknown[] })), {
    headers: { 'Content-Type': 'application/json' },
  })
}
