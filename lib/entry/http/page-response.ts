import type { Listing } from '@/lib/contract/schemas/connector-list'
import type { Connector } from '@/lib/domain/connector/view'

/** A listed connector is replaced, never changed, so it identifies its JSON. */
const encoded = new WeakMap<Connector, Buffer>()

/** It lacks its closing brace, so that its traffic can follow. */
function bytesOf(connector: Connector): Buffer {
  let bytes = encoded.get(connector)
  if (!bytes) encoded.set(connector, (bytes = Buffer.from(JSON.stringify(connector).slice(0, -1))))
  return bytes
}

/** The JSON of a `ConnectorPage`. Encoding a hundred configs anew would cost more than finding them. */
export function pageResponse({ items, traffic, ...rest }: Listing): Response {
  const body = Buffer.concat([
    Buffer.from('{"items":['),
    ...items.flatMap((item, index) => [
      bytesOf(item),
      Buffer.from(`,"traffic":${JSON.stringify(traffic[index])}}${index < items.length - 1 ? ',' : ''}`),
    ]),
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
