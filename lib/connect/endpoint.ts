import { Agent, buildConnector, request } from 'undici'
import type { ConnectAccess } from '@/lib/settings/connections'
import { readTls, readToken } from '@/lib/settings/credential-files'

export interface Message {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  path: string
  body?: string
  signal: AbortSignal
}

export interface Reply {
  status: number
  text: string
}

const CAUSES: [RegExp, string][] = [
  [/ALTNAME/, 'its certificate is for another name'],
  [/CERT_HAS_EXPIRED/, 'its certificate has expired'],
  [/ALERT.*(CERTIFICATE|UNKNOWN_CA)/, 'it wants a client certificate that it trusts'],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_/, 'its certificate is not trusted'],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH/, 'it does not speak TLS'],
]

/** Why a request got no reply, in words that are safe to log. */
export function causeOf(error: unknown): string {
  const { code = 'no answer', message } = error as NodeJS.ErrnoException
  if (code === 'bad-credential') return message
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

/** One address of a Connect cluster. It follows no redirect, so credentials go nowhere else. */
export class Endpoint {
  readonly url: string
  private readonly dispatcher: Agent

  constructor(
    url: string,
    private readonly access: Omit<ConnectAccess, 'url'>,
    connectTimeoutMs: number,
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
    this.dispatcher = new Agent({ connect })
  }

  async send({ path, ...message }: Message): Promise<Reply> {
    const { auth } = this.access
    const response = await request(this.url + path, {
      ...message,
      dispatcher: this.dispatcher,
      headers: {
        accept: 'application/json',
        'content-type': 'application/json',
        ...(auth && { authorization: authorization(auth) }),
      },
    })
    return { status: response.statusCode, text: await response.body.text() }
  }
}
