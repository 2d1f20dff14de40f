import type { IncomingMessage, ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import type { Json } from '@/e2e/support/http'

export interface Call {
  /** What the route's pattern captured, decoded. */
  path: string[]
  query: URLSearchParams
  headers: IncomingMessage['headers']
  body: Buffer
  json(): Json
}

/** A handler's answer: a buffer is sent as it is, a `Response` with its status and headers, and anything else as JSON. */
export type Route = [method: string, url: RegExp, handler: (call: Call) => unknown]

/** An error in the shape of Google's APIs. */
export const refusal = (code: number, message: string) =>
  Response.json({ error: { code, message, errors: [{ message }] } }, { status: code })

async function answer(routes: Route[], request: IncomingMessage) {
  const url = new URL(request.url!, `https://${request.headers.host}`)
  const sent = await buffer(request)
  const body = request.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent
  for (const [method, pattern, handler] of routes) {
    const match = method === request.method && pattern.exec(url.host + url.pathname)
    if (!match) continue
    const path = match.slice(1).map(decodeURIComponent)
    const json = () => JSON.parse(body.toString())
    const result = await handler({ path, query: url.searchParams, headers: request.headers, body, json })
    if (result instanceof Response) return result
    return Buffer.isBuffer(result) ? new Response(new Uint8Array(result)) : Response.json(result)
  }
  return refusal(404, `The stand-in has no ${request.method} ${url}`)
}

/** Answers requests from routes, whose patterns match the host and the path. */
export const serveRoutes = (routes: Route[]) => async (request: IncomingMessage, response: ServerResponse) => {
  const result = await answer(routes, request).catch((error) => refusal(400, String(error)))
  const body = Buffer.from(await result.arrayBuffer())
  response.writeHead(result.status, { ...Object.fromEntries(result.headers), 'content-length': body.length }).end(body)
}
