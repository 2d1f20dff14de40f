import { setTimeout as sleep } from 'node:timers/promises'
import type { Api } from '@/e2e/support/api'
import { timerConfig } from '@/e2e/support/configs'
import type { Answer, Json } from '@/e2e/support/http'
import { type Random, seeded } from './random'

const CLIENTS = 8
const READ_PATIENCE_MS = 500
/** A client then goes on to its next write, but still notes the answer if one comes. */
const WRITE_PATIENCE_MS = 2000
const MAX_OPEN = 48

export interface Write {
  /** Sent as the comment, by which history names it. */
  id: string
  name: string
  verb: 'create' | 'edit' | 'state' | 'delete'
  /** The revision that it is conditional on; null for "none yet". */
  base: string | null
  config?: Record<string, string>
  state?: string
  /** The index of the web process that it went to. */
  web?: number
  sentAt: number
  answeredAt?: number
  status?: number
  revision?: string
  problem?: string
}

export function outcomeOf({ status }: Write) {
  if (status === undefined || status >= 500) return 'unknown'
  return status < 300 ? 'acknowledged' : 'refused'
}

function compose(random: Random, serial: number, name: string, current: Json): Write {
  const write = { id: `write ${serial}`, name, base: current.revision ?? null, sentAt: Date.now() }
  const config = { ...timerConfig('payments.faults', { 'camel.source.endpoint.period': `${600_000 + serial}` }), name }
  const draw = random.next()
  if (write.base === null) return { ...write, verb: 'create', config }
  if (draw < 0.04) return { ...write, verb: 'delete' }
  if (draw < 0.4) return { ...write, verb: 'state', state: current.state === 'running' ? 'paused' : 'running' }
  return { ...write, verb: 'edit', config }
}

function send(api: Api, { id: comment, name, verb, base, config, state }: Write): Promise<Answer> {
  const headers: Record<string, string> = base === null ? { 'if-none-match': '*' } : { 'if-match': `"${base}"` }
  if (verb === 'delete')
    return api.request('DELETE', `${api.path(name)}?${new URLSearchParams({ comment })}`, { headers })
  if (verb === 'state') return api.request('PUT', `${api.path(name)}/state`, { body: { state, comment }, headers })
  return api.put(name, { config, comment }, headers)
}

/** Clients that race for a few names: each reads from one web process, and writes conditionally through any. */
export function startClients(seed: number, names: string[], webs: (() => Api)[]) {
  const writes: Write[] = []
  const open = new Set<Promise<unknown>>()
  let stopped = false

  async function writeOnce(random: Random) {
    const name = random.pick(names)
    const reading = random.pick(webs)().get(name)
    const read = await Promise.race([reading.catch(() => undefined), sleep(READ_PATIENCE_MS)])
    if (!read || ![200, 404].includes(read.status) || open.size >= MAX_OPEN) return

    const write = compose(random, writes.length, name, read.body)
    write.web = Math.floor(random.next() * webs.length)
    writes.push(write)
    const answered: Promise<unknown> = send(webs[write.web]!(), write)
      .then(({ status, body, text }) => {
        const problem = status >= 400 ? text : undefined
        Object.assign(write, { status, revision: body.revision, problem, answeredAt: Date.now() })
      })
      .catch((error: Error) => (write.problem = error.message))
      .finally(() => open.delete(answered))
    open.add(answered)
    await Promise.race([answered, sleep(WRITE_PATIENCE_MS)])
  }

  const running = Array.from({ length: CLIENTS }, async (_, client) => {
    const random = seeded(`client ${seed} ${client}`)
    while (!stopped) {
      await writeOnce(random)
      await sleep(random.between(50, 350))
    }
  })

  return {
    writes,
    async stop() {
      stopped = true
      await Promise.all(running)
      await Promise.all(open)
    },
  }
}
