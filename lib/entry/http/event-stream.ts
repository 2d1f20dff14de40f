import type { SignIn } from '@/lib/adapters/records/sessions'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { serving } from '@/lib/entry/server/process'
import type { App } from '@/lib/services/app'
import type { Authentication } from '@/lib/services/sessions/callers'

const THROTTLE_MS = 250
const KEEP_ALIVE_MS = 20_000
/** A service token may last for months, which a timer cannot wait. */
const LONGEST_MS = 8 * 60 * 60 * 1000
/** Past this many names, "everything" is the cheaper message. */
const MAX_NAMES = 100

/** Tells a browser which connectors to read again. It carries only names, which anyone signed in may see. */
export function eventStream(app: App, request: Request, { endsAt, credential }: Authentication): Response {
  const cancelled = new AbortController()
  const ends = [request.signal, cancelled.signal, serving().stopping]
  const encoder = new TextEncoder()

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (text: string): void => controller.enqueue(encoder.encode(text))
      let changes: Map<string, ConnectorKey> | 'all' = new Map()
      let throttle: NodeJS.Timeout | undefined

      // The first change goes out at once; those that follow it closely go out together.
      function flush(): void {
        throttle = undefined
        if (changes !== 'all' && changes.size === 0) return
        const data = changes === 'all' ? { all: true } : { connectors: [...changes.values()] }
        send(`event: change\ndata: ${JSON.stringify(data)}\n\n`)
        changes = new Map()
        throttle = setTimeout(flush, THROTTLE_MS)
      }
      function announce(change: ConnectorKey | 'all'): void {
        if (change === 'all' || changes === 'all' || changes.size >= MAX_NAMES) changes = 'all'
        else changes.set(`${change.cluster}/${change.name}`, change)
        throttle ??= setTimeout(flush, 0)
      }
      const unsubscribe = app.views.subscribe(announce)
      const keepAlive = setInterval(() => send(':\n\n'), KEEP_ALIVE_MS)
      const expiry = setTimeout(end, Math.min(endsAt - Date.now(), LONGEST_MS))

      const signIn = (): SignIn | undefined => credential && app.sessions.peek(credential)
      let groups = String(signIn()?.identity.groups)
      // With other groups, pages offer other things. One whose end has moved closer opens a new stream.
      function followSession(): void {
        const now = signIn()
        if (!now || now.endsAt < endsAt) return end()
        if (groups !== String(now.identity.groups)) announce('all')
        groups = String(now.identity.groups)
      }
      const unwatch = credential && app.sessions.watch(credential, followSession)

      function end(): void {
        unsubscribe()
        unwatch?.()
        for (const timer of [throttle, keepAlive, expiry]) clearTimeout(timer)
        for (const signal of ends) signal.removeEventListener('abort', end)
        if (!cancelled.signal.aborted) controller.close()
      }
      for (const signal of ends) signal.addEventListener('abort', end)
      // Without a first chunk, the headers would wait for the first event.
      send('retry: 2000\n\n')
      if (ends.some(({ aborted }) => aborted) || (credential && !signIn())) end()
    },
    cancel: () => cancelled.abort(),
  })

  const headers = {
    'Content-Type': 'text/event-stream',
    'Cache-Control': 'no-store, no-cache, no-transform',
    'X-Accel-Buffering': 'no',
  }
  return new Response(body, { headers })
}
