import { setTimeout as sleep } from 'node:timers/promises'
import type { z } from 'zod'
import type { ConnectAccess } from '@/lib/adapters/settings/connections'
import { tryJson } from '@/lib/base/json'
import { causeOf, type Reply } from './endpoint'
import { answerError, ConnectError, type ConnectErrorCode, isTurnedAway, startingError } from './errors'
import { Failover, type FailoverLog } from './failover'
import { errorSchema } from './schemas'

const DEFAULT_TIMEOUT_MS = 10_000
const REBALANCE = { waitMs: 10_000, pauseMs: 100 }

export interface CallOptions {
  timeoutMs?: number
  signal?: AbortSignal
  /** Asks again while Connect turns the call away for a rebalance, which any connector's change starts. */
  patient?: boolean
}

export interface ConnectRequest extends CallOptions {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  path: string
  body?: unknown
  /** In place of `body`: JSON that is sent as it is written. */
  bodyText?: string
  /** The connector that the call is about: only a 404 that names it means "absent". */
  connector?: string
  expected?: Buffer
}

export interface ConnectResponse {
  status: number
  /** Undefined for a body that is no JSON. */
  json: unknown
  empty: boolean
  text: string
  chunks: Buffer[]
}

/** Hears of every failed call but a cancelled one. */
export type ErrorListener = (code: ConnectErrorCode) => void

/** The body is decoded and parsed only if someone asks. */
function responseOf({ status, chunks }: Reply): ConnectResponse {
  let json: unknown
  return {
    status,
    chunks,
    empty: chunks.every(({ length }) => length === 0),
    get text() {
      return new TextDecoder().decode(Buffer.concat(chunks))
    },
    get json() {
      return (json ??= tryJson(this.text))
    },
  }
}

function addUpTo(chunks: Buffer[], bytes: Buffer): boolean {
  let at = 0
  return chunks.every((chunk) => chunk.equals(bytes.subarray(at, (at += chunk.length)))) && at === bytes.length
}

/** The calls that some versions of Connect do not have. */
const NEWER_CALL = /^\/connectors\/[^/]+\/(stop|offsets|topics)$|^\/connector-plugins\/[^/]+\/config$/

const hasNoRoute = (answer: ConnectResponse): boolean =>
  answer.status === 404 && /^(HTTP 404 )?Not Found$/i.test(errorSchema.safeParse(answer.json).data?.message ?? '')

/** HTTP to one Connect cluster. Every failure is a `ConnectError`. */
export class Transport {
  private readonly workers: Failover

  constructor(
    access: ConnectAccess,
    private readonly onError?: ErrorListener,
    log?: FailoverLog,
  ) {
    this.workers = new Failover(access, log)
  }

  /** Resolves for any status. */
  async exchange({
    method,
    path,
    body,
    bodyText,
    expected,
    timeoutMs = DEFAULT_TIMEOUT_MS,
    signal,
  }: ConnectRequest): Promise<ConnectResponse> {
    const abort = new AbortController()
    const cancel = (): void => abort.abort()
    const timer = setTimeout(() => abort.abort(new DOMException('No answer in time', 'TimeoutError')), timeoutMs)
    if (signal?.aborted) cancel()
    signal?.addEventListener('abort', cancel)
    try {
      const reply = await this.workers.send({
        method,
        path,
        expected,
        signal: abort.signal,
        body: body === undefined ? bodyText : JSON.stringify(body),
      })
      return responseOf(reply)
    } catch (error) {
      if (signal?.aborted) throw new ConnectError('unreachable', 'The call to Kafka Connect was cancelled.')
      this.onError?.('unreachable')
      if (abort.signal.aborted)
        throw new ConnectError('unreachable', `Kafka Connect did not answer within ${timeoutMs / 1000} s.`)
      throw new ConnectError('unreachable', `Kafka Connect cannot be reached (${causeOf(error)}).`)
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', cancel)
    }
  }

  /** For a call that has an answer of this shape. */
  async read<Value>(call: ConnectRequest, schema: z.ZodType<Value>): Promise<Value> {
    return this.parse(await this.succeed(call), schema)
  }

  /** For a large answer that seldom changes. While its bytes stay the same, so does the object that this resolves to. */
  rereader<Value>(schema: z.ZodType<Value>): (call: ConnectRequest) => Promise<Value> {
    let last: { bytes: Buffer; value: Value } | undefined
    return async (call) => {
      const answer = await this.succeed({ ...call, expected: last?.bytes })
      if (!last || !addUpTo(answer.chunks, last.bytes))
        last = { bytes: Buffer.concat(answer.chunks), value: this.parse(answer, schema) }
      return last.value
    }
  }

  /** As `read`, for an answer whose numbers must keep their digits. */
  async readText(call: ConnectRequest, schema: z.ZodType): Promise<string> {
    const { status, json, text } = await this.succeed(call)
    if (!schema.safeParse(json).success) throw answerError(status, undefined)
    return text
  }

  /** For a call that answers with no body. A proxy's sign-in page with a 200 is no confirmation. */
  async command(call: ConnectRequest): Promise<void> {
    const { status, json, empty } = await this.succeed(call)
    if (!empty && json === undefined) this.fail(answerError(status, undefined))
  }

  /** A starting worker has no route at all. A call counts as missing only if it still is once the root answers. */
  private async routed(call: ConnectRequest): Promise<ConnectResponse> {
    const answer = await this.exchange(call)
    if (!hasNoRoute(answer)) return answer
    if (!NEWER_CALL.test(call.path)) throw startingError()
    const root = await this.exchange({ method: 'GET', path: '/', signal: call.signal, timeoutMs: call.timeoutMs })
    if (root.status !== 200) throw startingError()
    return this.exchange(call)
  }

  private async succeed(
    call: ConnectRequest,
    giveUpAt = performance.now() + REBALANCE.waitMs,
  ): Promise<ConnectResponse> {
    const answer = await this.routed(call)
    if (answer.status >= 200 && answer.status < 300) return answer
    const error = errorSchema.safeParse(answer.json).data
    if (call.patient && isTurnedAway(error?.message ?? '') && performance.now() < giveUpAt) {
      await sleep(REBALANCE.pauseMs)
      return this.succeed(call, giveUpAt)
    }
    this.fail(answerError(answer.status, error && (error.message ?? ''), call.connector))
  }

  private parse<Value>({ status, json }: ConnectResponse, schema: z.ZodType<Value>): Value {
    const parsed = schema.safeParse(json)
    if (!parsed.success) this.fail(answerError(status, undefined))
    return parsed.data
  }

  private fail(error: ConnectError): never {
    this.onError?.(error.code)
    throw error
  }
}
