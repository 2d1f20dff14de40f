import type { FieldError } from '@/lib/base/problem'
import { parseOutput, requestOf, type RouteInput, type RouteOutput, type RouteRequest } from '@/lib/contract/client'
import { problem as problemDocument } from '@/lib/contract/models/common'
import type { Route } from '@/lib/contract/route'

export interface ApiProblem {
  /** 0 when no answer came. */
  status: number
  /** A sentence to show. */
  detail: string
  errors: FieldError[]
  reason?: string
}

/** Only a 4xx, or a write that was not attempted, tells that nothing happened. After any other problem it may have. */
export const isRefusal = ({ status, reason }: ApiProblem): boolean =>
  (status >= 400 && status < 500) || reason === 'not-attempted'

export type ApiFailure = { ok: false; problem: ApiProblem }
export type ApiResult<T> = { ok: true; data: T } | ApiFailure

const problemSchema = problemDocument.pick({ title: true, detail: true, errors: true, reason: true }).partial()

const failure = (status: number, detail: string, errors: FieldError[] = [], reason?: string): ApiFailure => ({
  ok: false,
  problem: { status, detail, errors, reason },
})

async function send({ url, ...init }: RouteRequest, signal?: AbortSignal): Promise<ApiResult<Response>> {
  const response = await fetch(url, { ...init, signal }).catch(() => undefined)
  if (!response)
    return failure(0, 'Patchbay did not answer, so the outcome is unknown. Check your connection and try again.')
  if (response.ok) return { ok: true, data: response }

  const { status } = response
  const problem = problemSchema.safeParse(await response.json().catch(() => undefined)).data
  if (status === 401)
    return failure(status, 'Your session has ended. Sign in again in another tab, then try again here.')
  const { title, detail, errors, reason } = problem ?? {}
  return failure(status, detail ?? title ?? `Patchbay answered with HTTP ${status}.`, errors, reason)
}

/** Calls a route of lib/contract/routes. A refusal, a lost connection and an unreadable answer come back as a problem. */
export async function callApi<R extends Route>(
  route: R,
  input: RouteInput<R>,
  signal?: AbortSignal,
): Promise<({ ok: true } & RouteOutput<R>) | ApiFailure> {
  const sent = await send(requestOf(route, input), signal)
  if (!sent.ok) return sent
  const { status } = sent.data
  const output = parseOutput(route, status, await sent.data.json().catch(() => undefined))
  if (!output) return failure(status, 'Patchbay sent an answer that this page cannot read. Reload the page.')
  return { ok: true, ...output }
}

/** Like `callApi`, for a route that answers with a file. */
export async function fetchFile<R extends Route>(route: R, input: RouteInput<R>): Promise<ApiResult<File>> {
  const sent = await send(requestOf(route, input))
  if (!sent.ok) return sent
  const blob = await sent.data.blob().catch(() => undefined)
  if (!blob) return failure(0, 'The download was cut short. Try again.')
  const name = /filename="(.*)"/.exec(sent.data.headers.get('Content-Disposition') ?? '')?.[1] ?? 'download'
  return { ok: true, data: new File([blob], name, { type: blob.type }) }
}
