import { readFile } from 'node:fs/promises'
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { buffer } from 'node:stream/consumers'
import { listen } from '@/lib/entry/demo/loopback'
import { test as base } from './kamelet-worker'

interface Call {
  method: string
  path: string
  headers: IncomingHttpHeaders
  body: Buffer
  status: number
}

export interface WebService {
  url: string
  /** With the certificate that the stack's workers trust. */
  secureUrl: string
  calls(path: string): Call[]
  /** Gives the status for a path's requests, or a body to answer with. `count` is that of its earlier requests. */
  on(path: string, answer: (body: Buffer, count: number) => number | Buffer): void
}

/** Adds `service`: a far end whose answers a test scripts for each path. It accepts any other request. */
export const test = base.extend<{ service: WebService }>({
  async service({ stack }, use) {
    const all: Call[] = []
    const scripts = new Map<string, Parameters<WebService['on']>[1]>()
    const calls = (path: string) => all.filter((call) => call.path === path)
    const handle: RequestListener = async (request, response) => {
      const { method = '', url: path = '', headers } = request
      const body = await buffer(request)
      const answer = scripts.get(path)?.(body, calls(path).length) ?? 200
      const [status, content] = typeof answer === 'number' ? [answer] : [200, answer]
      all.push({ method, path, headers, body, status })
      response.writeHead(status).end(content)
    }
    const tls = { cert: await readFile(stack.pubsub.cert), key: await readFile(stack.pubsub.key) }
    const [plain, secure] = [await listen(createServer(handle)), await listen(createSecureServer(tls, handle))]
    await use({
      url: `http://127.0.0.1:${plain.port}`,
      secureUrl: `https://127.0.0.1:${secure.port}`,
      calls,
      on: (path, answer) => void scripts.set(path, answer),
    })
    await Promise.all([plain.close(), secure.close()])
  },
})
