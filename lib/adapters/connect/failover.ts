import type { ConnectAccess } from '@/lib/adapters/settings/connections'
import { causeOf, Endpoint, type Message, type Reply, wasNeverSent } from './endpoint'

const CONNECT_MS = { alone: 10_000, amongOthers: 3000 }
const PROBE_MS = 3000

export interface FailoverLog {
  info(fields: object, message: string): void
  warn(fields: object, message: string): void
}

const changesNothing = ({ method, path }: Message): boolean =>
  method === 'GET' || /^\/connector-plugins\/[^/]+\/config\/validate$/.test(path)

/** A gateway answers so when its worker is down, and a worker when its broker is. */
const isDown = ({ path }: Message, { status }: Reply): boolean => status >= (path === '/health' ? 500 : 502)

/** A starting worker may list no connectors, so it is used only once it is healthy. Before 3.9, /health answers 404. */
async function probe(endpoint: Endpoint): Promise<Endpoint> {
  const signal = AbortSignal.timeout(PROBE_MS)
  const statusOf = async (path: string): Promise<number> =>
    (await endpoint.send({ method: 'GET', path, signal })).status
  if ((await statusOf('/')) === 200 && [200, 404].includes(await statusOf('/health'))) return endpoint
  throw new Error('not ready')
}

function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined)
    signal.addEventListener('abort', () => resolve(undefined))
    void work.then(resolve)
  })
}

/**
 * Keeps to one of a cluster's addresses until it fails, since workers learn of a write at different times. A read is
 * then repeated at the next. A write is only if it never left: otherwise the caller must look before it tries again.
 */
export class Failover {
  private readonly endpoints: Endpoint[]
  private current: Endpoint
  private search: Promise<Endpoint> | undefined
  /** What was last logged of each address that is in trouble. */
  private readonly troubles = new Map<Endpoint, string>()

  constructor(
    { url, tls, auth }: ConnectAccess,
    private readonly log?: FailoverLog,
  ) {
    const urls = [url].flat()
    const connectMs = urls.length > 1 ? CONNECT_MS.amongOthers : CONNECT_MS.alone
    this.endpoints = urls.map((each) => new Endpoint(each, { tls, auth }, connectMs))
    this.current = this.endpoints[0]!
  }

  /** A signal that aborts with a `TimeoutError` counts against the address. Any other abort does not. */
  async send(message: Message): Promise<Reply> {
    const { signal } = message
    const first = this.current
    const attempt = this.sendTo(first, message)
    if (this.endpoints.length === 1) return attempt

    let repeatable = changesNothing(message)
    try {
      if (!isDown(message, await attempt)) return attempt
    } catch (error) {
      if (signal.aborted && !timedOut(signal)) throw error
      repeatable ||= wasNeverSent(error)
    }
    const search = this.leave(first)
    const next = repeatable ? await unlessAborted(search, signal) : undefined
    return next && next !== first ? this.sendTo(next, message) : attempt
  }

  /** Resolves with the address to use from here on, which is the same if no other is healthy. */
  private async leave(failed: Endpoint): Promise<Endpoint> {
    if (this.current !== failed) return this.current
    return (this.search ??= Promise.any(this.endpoints.filter((each) => each !== failed).map(probe))
      .catch(() => failed)
      .then((next) => {
        if (next !== failed) this.log?.info({ from: failed.url, to: next.url }, 'Using another address of Connect')
        this.search = undefined
        return (this.current = next)
      }))
  }

  private async sendTo(endpoint: Endpoint, message: Message): Promise<Reply> {
    try {
      const reply = await endpoint.send(message)
      if (reply.status === 401) this.report(endpoint, 'it refuses the credentials, or wants some (HTTP 401)')
      else if (reply.status === 403) this.report(endpoint, 'it denies access (HTTP 403)')
      // A front may let the root and the health check through, and nothing else.
      else if (message.path.startsWith('/connector')) this.troubles.delete(endpoint)
      return reply
    } catch (error) {
      if (!message.signal.aborted) this.report(endpoint, causeOf(error))
      else if (timedOut(message.signal)) this.report(endpoint, 'no answer in time')
      throw error
    }
  }

  private report(endpoint: Endpoint, reason: string): void {
    if (this.troubles.get(endpoint) !== reason) this.log?.warn({ url: endpoint.url, reason }, 'Cannot use Connect')
    this.troubles.set(endpoint, reason)
  }
}

const timedOut = ({ reason }: AbortSignal): boolean => reason instanceof Error && reason.name === 'TimeoutError'
