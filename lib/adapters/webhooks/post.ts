import { Agent, request } from 'undici'
import type { Notice } from '@/lib/adapters/records/notified'
import type { Webhook } from '@/lib/adapters/settings/notifications'
import { bodyOf, signedHeaders, type Origin } from './message'

const TIMEOUT_MS = 15_000
const BAD_MESSAGE = [400, 413, 422]

export interface DeliveryFailure {
  /** A status or an error code. An error's message could quote the address, which is a secret. */
  reason: string
  retryAfterMs?: number
  /** The receiver works, and objects to this one message. */
  ofMessage?: true
}

const dispatcher = new Agent()

/** Sends a message once. Resolves to undefined if the receiver accepted it. A redirect is a failure. */
export async function post(
  { url, format, secret }: Pick<Webhook, 'url' | 'format' | 'secret'>,
  notice: Notice,
  origin: Origin,
  signal: AbortSignal,
): Promise<DeliveryFailure | undefined> {
  const body = bodyOf(format, notice, origin)
  const signed = secret ? signedHeaders(secret, notice.id, body, Date.now()) : {}
  try {
    const response = await request(url, {
      method: 'POST',
      dispatcher,
      headers: { 'content-type': 'application/json', 'user-agent': 'Patchbay', ...signed },
      headersTimeout: TIMEOUT_MS,
      bodyTimeout: TIMEOUT_MS,
      body,
      signal,
    })
    void response.body.dump().catch(() => undefined)
    if (response.statusCode >= 200 && response.statusCode < 300) return undefined
    const retryAfterMs = Number(response.headers['retry-after']) * 1000 || undefined
    const ofMessage = BAD_MESSAGE.includes(response.statusCode) || undefined
    return { reason: `HTTP ${response.statusCode}`, retryAfterMs, ofMessage }
  } catch (error) {
    return { reason: String((error as NodeJS.ErrnoException).code ?? 'no answer') }
  }
}
