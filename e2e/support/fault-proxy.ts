import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { listen } from '@/lib/entry/demo/loopback'
import { type Answer, call, type Json } from './http'
import { startTcpProxy } from './tcp-proxy'

export interface Call {
  method: string
  /** With its query string. */
  path: string
  body: string
}

/** A string body is sent as HTML, as Jetty's own errors are; any other as JSON. `'drop'` closes the connection. */
export type Reply = { status: number; body?: Json; headers?: Record<string, string> } | 'drop'

export interface Match {
  method?: string
  /** A string matches a path that contains it. */
  path?: string | RegExp
  /** How many calls the rule takes; all, if omitted. */
  times?: number
}

type Handler = (call: Call, forward: () => Promise<Answer>) => Reply | Promise<Reply>

const matches = ({ method, path }: Match, request: Call) =>
  (!method || method === request.method) &&
  (!path || (typeof path === 'string' ? request.path.includes(path) : path.test(request.path)))

/** Stands in front of the real Connect, records every call, and answers or delays those that a rule matches. */
export async function startFaultProxy(target: string) {
  const calls: Call[] = []
  const rules = new Set<{ match: Match; handler: Handler; hits: number }>()

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const seen = { method: request.method!, path: request.url!, body: await text(request) }
    calls.push(seen)
    const forward = () => call(seen.method, target + seen.path, { body: seen.body || undefined })
    const rule = [...rules].findLast(({ match, hits }) => hits < (match.times ?? Infinity) && matches(match, seen))
    if (rule) rule.hits++
    const reply = await (rule ? rule.handler(seen, forward) : forward())
    if (reply === 'drop') return void response.destroy()
    const { status, body = '', headers } = reply
    const type = typeof body === 'string' ? 'text/html' : 'application/json'
    response.writeHead(status, body === '' ? {} : { 'content-type': headers?.['content-type'] ?? type })
    response.end(typeof body === 'string' ? body : JSON.stringify(body))
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    serve(request, response).catch(() => response.destroy())
  })
  const inner = await listen(server)
  const front = await startTcpProxy(inner.port)

  /** The newest rule that matches takes the call. */
  function on(match: Match, reply: Reply | Handler) {
    const rule = { match, handler: typeof reply === 'function' ? reply : () => reply, hits: 0 }
    rules.add(rule)
    return { hits: () => rule.hits, remove: () => void rules.delete(rule) }
  }

  return {
    ...front,
    calls,
    on,
    /** The calls that could change a connector. */
    writes: () => calls.filter(({ method, path }) => method !== 'GET' && path.startsWith('/connectors')),
    /** Keeps matching calls waiting until `release()`: before Connect gets them, or after it has answered. */
    hold(match: Match, when: 'before' | 'after' = 'before') {
      let open = () => {}
      const released = new Promise<void>((resolve) => (open = resolve))
      const rule = on(match, async (_call, forward) => {
        const answer = when === 'after' ? await forward() : undefined
        await released
        return answer ?? forward()
      })
      return {
        hits: rule.hits,
        release() {
          rule.remove()
          open()
        },
      }
    },
    async close() {
      await front.close()
      await inner.close()
    },
  }
}

export type FaultProxy = Awaited<ReturnType<typeof startFaultProxy>>
