/**
 * - `unreachable`: no answer, or one that is not Connect's. A write may still happen.
 * - `retry`: Connect is rebalancing or stuck. A write may still happen.
 * - `absent`: Connect says that it has no such connector.
 * - `exists`: a create found the name taken.
 * - `rejected`: Connect refuses the request, and would do so again.
 */
export type ConnectErrorCode = 'unreachable' | 'retry' | 'absent' | 'exists' | 'rejected'

/** `message` is in our own words, and safe to log. */
export class ConnectError extends Error {
  override name = 'ConnectError'
  /** Connect's own text, which may quote a secret. Not enumerable, so that no logger prints it. */
  declare readonly detail: string
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined

  constructor(
    readonly code: ConnectErrorCode,
    message: string,
    { detail = '', status }: { detail?: string; status?: number } = {},
  ) {
    super(message)
    this.status = status
    Object.defineProperty(this, 'detail', { value: detail, enumerable: false })
  }
}

/** Goes by name: Next evaluates a module several times, which defeats `instanceof`. */
export function isConnectError(error: unknown, code?: ConnectErrorCode): error is ConnectError {
  return error instanceof Error && error.name === 'ConnectError' && (!code || (error as ConnectError).code === code)
}

const BUSY =
  /stale configuration|no known leader|conflicting operation|rebalance is expected|^Request timed out|^Error writing|^IO Error trying to forward|^Error trying to forward/i

/** Connect turned the request away for a rebalance, without acting on it. */
export const isTurnedAway = (detail: string): boolean =>
  /stale configuration|no known leader|conflicting operation|rebalance is expected/i.test(detail)

/** Connect itself failed on the request, and not for a rebalance or a timeout, which pass. */
export function isBreakage(error: unknown): error is ConnectError {
  if (isConnectError(error, 'rejected')) return true
  return isConnectError(error, 'retry') && error.status === 500 && !BUSY.test(error.detail)
}

export const startingError = (): ConnectError =>
  new ConnectError('unreachable', 'Kafka Connect is starting (HTTP 404).', { status: 404 })

/** Connect answers 500 to many requests that can never succeed. */
const REFUSALS: [RegExp, string][] = [
  [/Failed to find any class/, 'Kafka Connect does not have a plugin that the config names.'],
  [
    /configuration is invalid|no connector type|doesn't match connector name/,
    'Kafka Connect finds the config invalid.',
  ],
  [/Could not read properties/, 'Kafka Connect cannot read a secret that the config refers to.'],
  [
    /Cannot deserialize|Unrecognized field|Cannot invoke|Invalid value/,
    'Kafka Connect refuses a value in the request.',
  ],
]

/** Classifies an error answer. `detail` is undefined unless the body was Connect's own JSON. */
export function answerError(status: number, detail: string | undefined, connector?: string): ConnectError {
  const error = (code: ConnectErrorCode, message: string): ConnectError =>
    new ConnectError(code, message, { detail, status })

  if (status === 401 || status === 403) return error('unreachable', `Kafka Connect refuses access (HTTP ${status}).`)
  if (detail === undefined)
    return error('unreachable', `Kafka Connect is starting, or something else answers at its address (HTTP ${status}).`)

  if (status === 404) {
    const absent = [`Connector ${connector} not found`, `Unknown connector ${connector}`]
    if (connector !== undefined && absent.some((text) => detail.includes(text)))
      return error('absent', 'Kafka Connect has no connector of this name.')
    if (/No status found|Status for connector/.test(detail))
      return error('retry', 'Kafka Connect has no status for the connector yet.')
    return error('rejected', 'This version of Kafka Connect does not have that call or plugin.')
  }
  if (status === 409 && /already exists/.test(detail))
    return error('exists', 'Kafka Connect already has a connector of this name.')
  if (status === 409 || (status >= 500 && BUSY.test(detail)))
    return error('retry', `Kafka Connect is rebalancing or busy (HTTP ${status}).`)

  const refusal = REFUSALS.find(([pattern]) => pattern.test(detail))
  if (refusal) return error('rejected', refusal[1])
  return status >= 500 || status === 408 || status === 429
    ? error('retry', `Kafka Connect failed on the request (HTTP ${status}).`)
    : error('rejected', `Kafka Connect refuses the request (HTTP ${status}).`)
}
