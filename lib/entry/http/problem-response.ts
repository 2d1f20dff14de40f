import { STATUS_CODES } from 'node:http'
import type { Logger } from 'pino'
import { isProblem, type ProblemCode } from '@/lib/base/problem'
import { isStoreError } from '@/prisma-free-state/errors'

const STATUS: Record<ProblemCode, number> = {
  'bad-request': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  stale: 412,
  'too-large': 413,
  invalid: 422,
  'rate-limited': 429,
  unavailable: 503,
}

function document(status: number, code: string, detail: string, more: object = {}): Response {
  const headers = new Headers({ 'Content-Type': 'application/problem+json' })
  if (status === 401) headers.set('WWW-Authenticate', 'Bearer')
  if (status === 429 || status === 503) headers.set('Retry-After', '2')
  const body = { type: 'about:blank', title: STATUS_CODES[status], status, code, detail, ...more }
  return new Response(JSON.stringify(body), { status, headers })
}

/** The one place where errors become HTTP, as RFC 9457 problem documents. */
export function problemResponse(error: unknown, log: Logger): Response {
  if (isProblem(error)) {
    const { code, message, errors, reason } = error
    return document(STATUS[code], code, message, {
      ...(errors.length > 0 && { errors }),
      ...(reason === 'not-attempted' && { reason }),
    })
  }
  if (isStoreError(error, 'unavailable')) {
    log.warn({ reason: error.message }, 'Kafka did not answer a request in time')
    const detail =
      'Kafka did not answer in time, so the change may or may not have been saved. Look before you try again.'
    return document(503, 'unavailable', detail)
  }
  if (isStoreError(error, 'too-large')) return document(413, 'too-large', error.message)
  log.error({ stack: error instanceof Error ? error.stack : String(error) }, 'a request failed')
  return document(500, 'internal', "Something went wrong in Patchbay. The server's log has the cause.")
}
