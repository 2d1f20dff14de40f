import { AsyncLocalStorage } from 'node:async_hooks'
import { subscribe } from 'node:diagnostics_channel'
import type { ServerResponse } from 'node:http'
import type { Socket } from 'node:net'

/** An answer of which the caller takes nothing for this long is given up. */
const UNREAD_MS = 60_000

/** The responses under way. Next keeps its server to itself, so they are followed as Node announces their requests. */
export class OpenResponses {
  count = 0
  private readonly current = new AsyncLocalStorage<{ socket: Socket; closed: Promise<void> }>()

  constructor(unreadMs = UNREAD_MS) {
    subscribe('http.server.request.start', (message) => {
      const { response, socket } = message as { response: ServerResponse; socket: Socket }
      const closed = new Promise<void>((resolve) => {
        // A response that waits behind another on its connection is not told when that closes.
        socket.setMaxListeners(0).once('close', resolve)
        response.once('close', () => resolve(void socket.off('close', resolve)))
      })
      this.count++
      void closed.then(() => this.count--)
      response.setTimeout(unreadMs, () => response.writableLength > 0 && response.destroy())
      this.current.enterWith({ socket, closed })
    })
  }

  /** Resolves when the answer to the request being served has left this process, or its caller has gone. */
  closed(): Promise<void> {
    return this.current.getStore()?.closed ?? Promise.resolve()
  }

  /** Whether the caller of the request being served has gone, so that nobody would read an answer. */
  isAbandoned(): boolean {
    return this.current.getStore()?.socket.destroyed ?? false
  }
}
