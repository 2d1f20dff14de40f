import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { tryJson } from '@/lib/base/json'
import { isLoopback } from '@/lib/base/loopback'
import { parseOutput, requestOf, type RouteData, type RouteInput, type RouteRequest } from '@/lib/contract/client'
import { problem as problemDocument } from '@/lib/contract/models/common'
import type { Route } from '@/lib/contract/route'
import { Failure } from './failure'

export interface CallOptions {
  timeoutMs?: number
  signal?: AbortSignal
}

interface RawResponse {
  status: number
  headers: Headers
  bytes: Uint8Array
}

const TIMEOUT_MS = 60_000
const RATE_LIMITED_TRIES = 10
/** Failures to connect: no byte of the request has left. */
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^ERR_(TLS|SSL)_|^UNABLE_TO_/
const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY']
const TURNED_AWAY = /^Proxy [\w ]+ \((\d+)\)/
const CAUSES: Partial<Record<string, string>> = {
  ECONNREFUSED: 'the connection was refused',
  ENOTFOUND: 'there is no such host',
  EAI_AGAIN: 'its name could not be looked up',
  UND_ERR_CONNECT_TIMEOUT: 'the connection timed out',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak HTTPS',
}

const problemSchema = problemDocument.pick({ code: true, detail: true, errors: true, reason: true })

const rootOf = (error: unknown): NodeJS.ErrnoException =>
  (error as Error).cause instanceof Error ? rootOf((error as Error).cause) : (error as Error)

const jsonOf = ({ bytes }: RawResponse): unknown => tryJson(new TextDecoder().decode(bytes))

/** Patchbay's REST API. Whatever goes wrong is a `Failure`. */
export class Client {
  readonly url: string
  private readonly token?: string
  /** The variables that may send its calls through a proxy. A server on this machine is called directly. */
  private readonly proxies: string[]
  private proxied?: typeof fetch

  constructor({ url, token }: { url: string; token?: string }) {
    const parsed = URL.canParse(url) ? new URL(url) : undefined
    if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password)
      throw new Failure('usage', "The server's address must look like https://patchbay.example.com.")
    // `fetch` would quote a bad header's value in its error.
    if (token !== undefined && !/^[!-~]+$/.test(token))
      throw new Failure('usage', 'The token is empty, or holds a space or a character that no token has.')
    this.url = `${parsed.origin}${parsed.pathname.replace(/\/+$/, '')}`
    this.token = token
    this.proxies = isLoopback(parsed.hostname) ? [] : PROXY_VARIABLES.filter((name) => process.env[name])
  }

  /** Resolves to the JSON that the route declares, or to undefined for an empty response. */
  async call<R extends Route>(route: R, input: RouteInput<R>, options?: CallOptions): Promise<RouteData<R>> {
    const request = requestOf(route, input)
    const answer = await this.send(request, options)
    const output = parseOutput(route, answer.status, jsonOf(answer))
    if (output) return output.data
    const message = `${this.url} is not Patchbay, or not a version that this command knows: it answered ${route.method} ${request.url.split('?')[0]} with something else.`
    throw new Failure('not-patchbay', message, { status: answer.status, uncertain: route.method !== 'GET' })
  }

  /** A successful answer as it came. A rate limit is waited out, since a refused call did nothing. */
  async send(request: RouteRequest, options: CallOptions = {}): Promise<RawResponse> {
    for (let tries = 1; ; tries++) {
      const answer = await this.exchange(request, options)
      if (answer.status < 300) return answer
      if (answer.status !== 429 || tries === RATE_LIMITED_TRIES) throw this.refusal(request.method, answer)
      const seconds = Math.min(Number(answer.headers.get('Retry-After')) || 1, 10)
      await sleep(1000 * seconds, undefined, { signal: options.signal }).catch(() => {})
    }
  }

  private async exchange(request: RouteRequest, options: CallOptions): Promise<RawResponse> {
    const { method, headers, body } = request
    const { timeoutMs = TIMEOUT_MS, signal } = options
    const url = new URL(this.url + request.url)
    if (this.proxies.length > 0) this.proxied ??= (await import('./proxy')).proxiedFetch(this.proxies)
    if (signal?.aborted) throw new Failure('interrupted', 'Interrupted.')
    // On Node 20, `AbortSignal.any` lets a timeout's signal be collected before it fires.
    const stop = new AbortController()
    const abort = (): void => stop.abort()
    const timer = setTimeout(abort, timeoutMs)
    // Calls that run side by side share the signal, and Node would warn of a leak at the eleventh.
    if (signal) setMaxListeners(0, signal)
    signal?.addEventListener('abort', abort)
    try {
      const response = await (this.proxied ?? fetch)(url, {
        method,
        headers: {
          Accept: 'application/json',
          ...(this.token && { Authorization: `Bearer ${this.token}` }),
          ...headers,
        },
        body,
        // A redirect would take the configs, and their secrets, to an address that nobody named.
        redirect: 'manual',
        signal: stop.signal,
      })
      return { status: response.status, headers: response.headers, bytes: new Uint8Array(await response.arrayBuffer()) }
    } catch (error) {
      if (signal?.aborted) throw new Failure('interrupted', 'Interrupted.', { uncertain: method !== 'GET' })
      const { code = '', message } = rootOf(error)
      const via = this.proxies[0] ? ` (${this.proxies[0]} is set)` : ''
      const turnedAway = TURNED_AWAY.exec(message)?.[1]
      if (NEVER_SENT.test(String(code)) || message === 'bad port' || turnedAway) {
        const why = turnedAway ? `the proxy answered ${turnedAway}` : (CAUSES[code] ?? message)
        throw new Failure('unreachable', `Cannot reach ${this.url}: ${why}${via}.`)
      }
      const reason = stop.signal.aborted ? ` within ${Math.ceil(timeoutMs / 1000)} s` : `: ${message || code}`
      throw new Failure('no-answer', `No answer from ${this.url}${reason}${via}.`, { uncertain: method !== 'GET' })
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', abort)
    }
  }

  private refusal(method: string, answer: RawResponse): Failure {
    const { status, headers } = answer
    const problem = problemSchema.safeParse(jsonOf(answer)).data
    const facts = { status, uncertain: method !== 'GET' && status >= 500 && problem?.reason !== 'not-attempted' }
    if (problem && status === 401) {
      const message = `${this.url} refused the token. ${problem.detail}`
      const cure = problem.detail.includes('patchbay login') ? '' : ' Run "patchbay login", or set PATCHBAY_TOKEN.'
      const advice = process.env.PATCHBAY_TOKEN ? ' It is from PATCHBAY_TOKEN, which overrides a login.' : cure
      return new Failure(problem.code, this.token ? message + advice : problem.detail, facts)
    }
    if (problem) return new Failure(problem.code, problem.detail, { ...facts, errors: problem.errors ?? [] })
    if (status >= 500) return new Failure('no-answer', `${this.url} is not available: it answered ${status}.`, facts)
    if (status === 413) return new Failure('too-large', `A proxy at ${this.url} refused the request's size.`, facts)
    const target = status < 400 && headers.get('Location')?.split('?')[0]
    const what = target ? `redirects to ${target}` : `answered ${status}, and not in Patchbay's form`
    return new Failure('not-patchbay', `${this.url} is not Patchbay's address: it ${what}.`, facts)
  }
}
