import { createServer, type IncomingHttpHeaders } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { listen } from './loopback'

const KEPT = 200

export interface Received {
  method: string
  path: string
  headers: IncomingHttpHeaders
  body: string
  bytes: Buffer
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>

/** A far end for the HTTP sink. It accepts any request, and `GET /` lists the latest. */
export async function startReceiver(port?: number) {
  const requests: Received[] = []
  let statusFor: (body: string) => number | Promise<number> = () => 200
  const server = createServer(async (request, response) => {
    const { method = '', url: path = '', headers } = request
    if (method === 'GET' && path === '/favicon.ico') return void response.writeHead(204).end()
    if (method === 'GET' && path === '/') {
      const lines = requests.map((each) => `${each.method} ${each.path} ${each.body}\n`).reverse()
      response.writeHead(200, { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' })
      return void response.end(`The latest requests, newest first:\n\n${lines.join('')}`)
    }
    const bytes = await buffer(request).catch(() => undefined)
    if (bytes === undefined) return
    if (requests.push({ method, path, headers, bytes, body: bytes.toString() }) > KEPT) requests.shift()
    response.writeHead(await statusFor(bytes.toString())).end()
  })
  const listening = await listen(server, port)
  const address = `127.0.0.1:${listening.port}`
  return {
    /** `host:port`, as the Camel HTTP sink takes it. */
    address,
    url: `http://${address}`,
    /** The latest requests, oldest first. */
    requests,
    /** Sets the status of later answers, for all or by their body. */
    answerWith: (next: number | typeof statusFor) => void (statusFor = typeof next === 'number' ? () => next : next),
    close: listening.close,
  }
}
