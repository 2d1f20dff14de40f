import { connect, createServer, type Socket } from 'node:net'
import type { Stack } from '@/e2e/support/stack'
import { listen } from '@/lib/entry/demo/loopback'

const API_KEYS = {
  Produce: 0,
  Fetch: 1,
  ListOffsets: 2,
  OffsetFetch: 9,
  LeaveGroup: 13,
  ApiVersions: 18,
  InitProducerId: 22,
  EndTxn: 26,
}
type Api = keyof typeof API_KEYS

interface Caught {
  /** Its bytes, which may be changed before it passes. */
  frame: Buffer
  pass(): void
  /** Closes the client's connection instead. */
  lose(): void
}

interface Trap {
  apiKey: number
  part: 'request' | 'answer'
  spring(caught: Caught): void
}

function onFrames(socket: Socket, handle: (frame: Buffer) => void) {
  let buffered = Buffer.alloc(0)
  socket.on('data', (chunk) => {
    buffered = Buffer.concat([buffered, chunk])
    while (buffered.length >= 4 && buffered.length >= 4 + buffered.readInt32BE(0)) {
      const frame = buffered.subarray(0, 4 + buffered.readInt32BE(0))
      buffered = buffered.subarray(frame.length)
      handle(frame)
    }
  })
}

/** A proxy that knows Kafka's framing, so that a test can count requests, and delay or lose a single one or its answer. */
export async function startWireProxy(stack: Stack) {
  const traps: Trap[] = []
  const requests: number[] = []
  const sockets = new Set<Socket>()
  let isCut = false

  function relay(client: Socket, port: number) {
    const broker = connect({ port, host: '127.0.0.1', noDelay: true })
    const lose = () => [client, broker].forEach((socket) => socket.destroy())
    for (const socket of [client, broker]) sockets.add(socket.on('error', lose).on('close', lose))
    const forward = (frame: Buffer, to: Socket, apiKey: number, part: Trap['part']) => {
      const index = traps.findIndex((trap) => trap.apiKey === apiKey && trap.part === part)
      if (index < 0) to.write(frame)
      else traps.splice(index, 1)[0]!.spring({ frame, pass: () => to.write(frame), lose })
    }
    const unanswered: number[] = []
    onFrames(client, (frame) => {
      const apiKey = frame.readInt16BE(4)
      requests.push(apiKey)
      unanswered.push(apiKey)
      forward(frame, broker, apiKey, 'request')
    })
    onFrames(broker, (frame) => forward(frame, client, unanswered.shift()!, 'answer'))
  }

  for (const { port, advertisedPort } of stack.proxiedListeners) {
    const server = createServer({ noDelay: true }, (client) => (isCut ? client.destroy() : relay(client, port)))
    const listening = await listen(server, advertisedPort).catch((error) => {
      if (error.code !== 'EADDRINUSE') throw error
    })
    if (!listening) continue
    return {
      brokers: [`127.0.0.1:${advertisedPort}`],
      count: (api: Api) => requests.filter((apiKey) => apiKey === API_KEYS[api]).length,
      total: () => requests.length,
      /** Resolves when the next such message is being held. */
      hold: (api: Api, part: Trap['part']) =>
        new Promise<Caught>((spring) => traps.push({ apiKey: API_KEYS[api], part, spring })),
      cut() {
        isCut = true
        sockets.forEach((socket) => socket.destroy())
      },
      restore: () => void (isCut = false),
      async close() {
        sockets.forEach((socket) => socket.destroy())
        await listening.close()
      },
    }
  }
  throw new Error('All proxied listeners of the broker are in use.')
}

export type WireProxy = Awaited<ReturnType<typeof startWireProxy>>
