import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { Address } from './address'
import { probes, type Probed } from './probes'
import type { Serving } from './process'

export interface Listener {
  /** Resolves when the requests under way have been answered. */
  drain(): Promise<void>
}

export async function bind(server: Server, { host, port }: Address): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    const why = code === 'EADDRINUSE' ? 'the port is taken. Choose another with --port' : code
    throw Object.assign(new Error(`Cannot listen on ${host}:${port}: ${why}.`), { code: 'cannot-listen' })
  }
}

export async function listenProbes(serving: Probed, address: Address): Promise<Listener> {
  const server = createServer(async (request, response) => {
    const path = request.url?.split('?')[0] ?? ''
    const answer = Object.hasOwn(probes, path)
      ? await probes[path as keyof typeof probes](serving)
      : new Response('This process is a worker, and serves no pages.\n', { status: 404 })
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text())
  })
  await bind(server, address)
  return { drain: async () => void server.close() }
}

export const nextEnvironment = (settings: Settings, address: Address): Record<string, string> => ({
  PORT: String(address.port),
  HOSTNAME: address.host,
  AUTH_URL: settings.url,
  NEXT_MANUAL_SIG_HANDLE: '1',
  NEXT_TELEMETRY_DISABLED: '1',
})

/** Runs Next's standalone server, which lies beside the CLI's bundle, in this process. */
export async function listenWeb({ settings, responses }: Serving, address: Address): Promise<Listener> {
  // Next would report a taken port with a stack trace.
  const trial = createServer()
  await bind(trial, address)
  await new Promise((resolve) => trial.close(resolve))

  Object.assign(process.env, nextEnvironment(settings, address))
  // Next wants a key although Patchbay has no server actions. The build's key would be the same in every install.
  process.env.NEXT_SERVER_ACTIONS_ENCRYPTION_KEY = randomBytes(32).toString('base64')
  await import(new URL('./web/server.js', import.meta.url).href)
  return {
    async drain() {
      while (responses.count > 0) await sleep(20)
    },
  }
}
