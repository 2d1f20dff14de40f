import type { Connector, ConnectorPage } from '@/lib/connector/view'

const COMMA = Buffer.from(',')
/** A listed connector is replaced, never changed, so it identifies its JSON. */
const encoded = new WeakMap<Connector, Buffer>()

function bytesOf(connector: Connector): Buffer {
  if (!encoded.has(connector)) encoded.set(connector, Buffer.from(JSON.stringify(connector)))
  return encoded.get(connector)!
}

/** What `Response.json(page)` gives. Encoding a hundred configs anew would cost more than finding them. */
export function pageResponse({ items, ...rest }: ConnectorPage): Response {
  const body = Buffer.concat([
    Buffer.from('{"items":['),
    ...items.flatMap((item) => [COMMA, bytesOf(item)]).slice(1),
    Buffer.from(`],${JSON.stringify(rest).slice(1)}`),
  ])
  return new Response(body, { headers: { 'Content-Type': 'application/json' } })
}
