import type { ConnectorPage } from '@/lib/contract/schemas/connector-list'
import type { Connector } from '@/lib/domain/connector/view'

/** A listed connector is replaced, never changed, so it identifies its JSON. */
const encoded = new WeakMap<Connector, Buffer>()

/** With a comma before it. */
function bytesOf(connector: Connector): Buffer {
  let bytes = encoded.get(connector)
  if (!bytes) encoded.set(connector, (bytes = Buffer.from(`,${JSON.stringify(connector)}`)))
  return bytes
}

/** What `Response.json(page)` gives. Encoding a hundred configs anew would cost more than finding them. */
export function pageResponse({ items, ...rest }: ConnectorPage): Response {
  const body = Buffer.concat([
    Buffer.from('{"items":['),
    ...items.map((item, index) => (index === 0 ? bytesOf(item).subarray(1) : bytesOf(item))),
    Buffer.from(`],${JSON.stringify(rest).slice(1)}`),
  ])
  // Given the bytes themselves, a response would copy them.
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(body)
      controller.close()
    },
  })
  return new Response(stream, { headers: { 'Content-Type': 'application/json' } })
}
