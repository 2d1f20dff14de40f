import { connect, createServer, type Socket } from 'node:net'
import { listen } from '@/lib/entry/demo/loopback'
import type { Stack } from './stack'

/** Pipes a loopback port to another, until a test makes an outage. */
export async function startTcpProxy(targetPort: number, port?: number) {
  let mode: 'open' | 'cut' | 'hung' = 'open'
  const sockets = new Set<Socket>()
  const track = (socket: Socket) => {
    sockets.add(socket)
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket))
  }
  const dropAll = () => sockets.forEach((socket) => socket.destroy())

  const server = createServer({ noDelay: true }, (client) => {
    track(client)
    if (mode === 'cut') return void client.resetAndDestroy()
    if (mode === 'hung') return void client.resume()
    const target = track(connect({ port: targetPort, host: '127.0.0.1', noDelay: true }))
    client.on('close', () => target.destroy())
    target.on('close', () => mode === 'open' && client.end())
    client.pipe(target).pipe(client)
  })
  const listening = await listen(server, port)
  const address = `127.0.0.1:${listening.port}`

  return {
    port: listening.port,
    address,
    url: `http://${address}`,
    /** Resets every connection, open or new. */
    cut() {
      mode = 'cut'
      dropAll()
    },
    /** Keeps connections open, and passes nothing on. */
    hang() {
      mode = 'hung'
      sockets.forEach((socket) => socket.unpipe().resume())
    },
    restore() {
      if (mode === 'hung') dropAll()
      mode = 'open'
    },
    async close() {
      dropAll()
      await listening.close()
    },
  }
}

export type TcpProxy = Awaited<ReturnType<typeof startTcpProxy>>

/** A broker tells its clients where to connect, so its proxy must sit on a port that it advertises. */
export async function startKafkaProxy(stack: Stack) {
  for (const { port, advertisedPort } of stack.proxiedListeners) {
    try {
      const proxy = await startTcpProxy(port, advertisedPort)
      return { ...proxy, brokers: [proxy.address] }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error
    }
  }
  throw new Error(`All ${stack.proxiedListeners.length} proxied listeners of the broker are in use.`)
}

export type KafkaProxy = Awaited<ReturnType<typeof startKafkaProxy>>
