import { setTimeout as sleep } from 'node:timers/promises'
import { call } from './http'

type Config = Record<string, string>

const REBALANCING = /rebalance is expected|stale configuration|no known leader|conflicting operation/

/** Kafka Connect's own REST API, for acting behind Patchbay's back and for checking what it did. */
export function connectClient(url: string) {
  const created = new Set<string>()
  /** Any change starts a rebalance, during which Connect turns some calls away and asks for them again. */
  async function request(method: string, path: string, body?: unknown) {
    const deadline = Date.now() + 30_000
    for (;;) {
      const answer = await call(method, url + path, { body })
      if (answer.status < 400 || !REBALANCING.test(answer.text) || Date.now() > deadline) return answer
      await sleep(50)
    }
  }
  const path = (name: string) => `/connectors/${encodeURIComponent(name)}`
  const expectOk = async (method: string, target: string, body?: unknown) => {
    const answer = await request(method, target, body)
    if (answer.status >= 300)
      throw new Error(`Connect answered ${method} ${target} with ${answer.status}: ${answer.text}`)
    return answer
  }
  const find = async (target: string) => {
    const answer = await request('GET', target)
    if (answer.status === 404) return undefined
    if (answer.status !== 200) throw new Error(`Connect answered GET ${target} with ${answer.status}: ${answer.text}`)
    return answer.body
  }
  const names = async (): Promise<string[]> => (await expectOk('GET', '/connectors')).body
  const status = (name: string) => find(`${path(name)}/status`)

  /** Deletes those of the names that exist. */
  async function removeAll(candidates: Iterable<string>) {
    const wanted = new Set(candidates)
    if (wanted.size === 0) return
    for (const name of await names()) if (wanted.has(name)) await request('DELETE', path(name))
  }

  return {
    url,
    request,
    names,
    status,
    removeAll,
    has: async (name: string) => (await names()).includes(name),
    config: (name: string): Promise<Config | undefined> => find(`${path(name)}/config`),
    state: async (name: string): Promise<string | undefined> => (await status(name))?.connector.state,
    taskStates: async (name: string): Promise<string[]> =>
      (await status(name))?.tasks.map((task: { state: string }) => task.state) ?? [],
    put(name: string, config: Config) {
      created.add(name)
      return expectOk('PUT', `${path(name)}/config`, config)
    },
    pause: (name: string) => expectOk('PUT', `${path(name)}/pause`),
    stop: (name: string) => expectOk('PUT', `${path(name)}/stop`),
    resume: (name: string) => expectOk('PUT', `${path(name)}/resume`),
    delete: (name: string) => expectOk('DELETE', path(name)),
    cleanUp: () => removeAll(created),
  }
}

export type Connect = ReturnType<typeof connectClient>
