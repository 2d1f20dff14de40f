import { finished } from 'node:stream/promises'
import { Agent, buildConnector, request } from 'undici'
import type { ConnectAccess } from '@/lib/adapters/settings/connections'
import { readTls, readToken } from '@/lib/adapters/settings/credential-files'

export interface Message {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  path: string
  body?: string
  signal: AbortSignal
  /** The likely answer. What equals it is let go at once, since megabytes that linger cost a full garbage collection. */
  expected?: Buffer
}

export interface Reply {
  status: number
  /** As they arrived: a large answer that has not changed is never joined or decoded. */
  chunks: Buffer[]
}

const CAUSES: [RegExp, string][] = [
  [/ALTNAME/, 'its certificate is for another name'],
  [/CERT_HAS_EXPIRED/, 'its certificate has expired'],
  [/ALERT.*(CERTIFICATE|UNKNOWN_CA)/, 'it wants a client certificate that it trusts'],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_/, 'its certificate is not trusted'],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH/, 'it does not speak TLS'],
]

/** In TLS 1.3 a server judges the client's certificate after the handshake, and many then hang up without a word. */
const HUNG_UP = /^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/
/** The failures of TLS connections to addresses that have never replied. */
const unwelcome = new WeakSet<object>()

/** Why a request got no reply, in words that are safe to log. */
export function causeOf(error: unknown): string {
  const { code = 'no answer', message } = error as NodeJS.ErrnoException
  if (code === 'bad-credential') return message
  if (unwelcome.has(error as object) && HUNG_UP.test(code)) {
    return `it hangs up after the handshake, as if it wants a client certificate that it trusts: ${code}`
  }
  const words = CAUSES.find(([pattern]) => pattern.test(code))?.[1]
  return words ? `${words}: ${code}` : String(code)
}

/** The failures to make a connection, the TLS handshake included. */
const unconnected = new WeakSet<object>()

/** True only if no byte of the request left. A reset or a timeout on an open connection proves nothing. */
export const wasNeverSent = (error: unknown): boolean => unconnected.has(error as object)

function authorization({ username, password, token, tokenFile }: NonNullable<ConnectAccess['auth']>): string {
  if (username) return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`
  return `Bearer ${tokenFile ? readToken(tokenFile) : token}`
}

/** One address of a Connect cluster or a schema registry. It follows no redirect, so credentials go nowhere else. */
export class Endpoint {
  readonly url: string
  private readonly dispatcher: Agent
  private hasReplied = false

  constructor(
    url: string,
    private readonly access: Omit<ConnectAccess, 'url'>,
    connectTimeoutMs: number,
    maxResponseSize?: number,
  ) {
    this.url = url.replace(/\/+$/, '')
    const connect: buildConnector.connector = (target, done) => {
      const fail = (error: Error): void => {
        unconnected.add(error)
        done(error, null)
      }
      try {
        const { servername = target.servername, ...files } = readTls(access.tls ?? {})
        buildConnector({ ...files, timeout: connectTimeoutMs })({ ...target, servername }, (error, socket) =>
          error ? fail(error) : done(null, socket),
        )
      } catch (error) {
        queueMicrotask(() => fail(error as Error))
      }
    }
    this.dispatcher = new Agent({ connect, maxResponseSize })
  }

  async send({ path, expected, ...message }: Message): Promise<Reply> {
    const { auth } = this.access
    const response = await request(this.url + path, {
      ...message,
      dispatcher: this.dispatcher,
      headers: {
        accept: 'application/json',
        'content-type': 'application/json',
        ...(auth && { authorization: authorization(auth) }),
      },
    }).catch((error: unknown) => {
      const afterHandshake = /^https:/i.test(this.url) && !wasNeverSent(error)
      if (afterHandshake && !this.hasReplied && error instanceof Error) unwelcome.add(error)
      throw error
    })
    this.hasReplied = true
    const chunks: Buffer[] = []
    let at = 0
    response.body.on('data', (chunk: Buffer) => {
      const known = expected?.subarray(at, (at += chunk.length))
      chunks.push(known?.equals(chunk) ? known : chunk)
    })
    await finished(response.body)
    return { status: response.statusCode, chunks }
  }
}
