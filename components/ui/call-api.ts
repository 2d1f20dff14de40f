import { z } from 'zod'
import type { FieldError } from '@/lib/base/problem'

export interface ApiProblem {
  /** 0 when no answer came. */
  status: number
  /** A sentence to show. */
  detail: string
  errors: FieldError[]
}

/** Only a 4xx, or an answer that ends by saying so, tells that a write did not happen. After any other it may have. */
export const isRefusal = ({ status, detail }: ApiProblem): boolean =>
  (status >= 400 && status < 500) || /\bnothing was (saved|changed|restarted)\.$/i.test(detail)

export type ApiResult<T> = { ok: true; status: number; data: T; headers: Headers } | { ok: false; problem: ApiProblem }

interface ApiCall<T> {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE'
  body?: unknown
  /** A revision, sent as `If-Match`. */
  ifMatch?: string | null
  headers?: Record<string, string>
  /** Parses the answer's body. */
  schema?: z.ZodType<T>
  /** The answer is a file, not JSON. */
  blob?: boolean
  signal?: AbortSignal
}

const problemSchema = z.object({
  title: z.string().optional(),
  detail: z.string().optional(),
  errors: z.array(z.object({ key: z.string(), message: z.string() })).default([]),
})

const failure = (status: number, detail: string, errors: FieldError[] = []): ApiResult<never> => ({
  ok: false,
  problem: { status, detail, errors },
})

/** Never throws: a refusal, a lost connection and an unreadable answer all come back as a problem. */
export async function callApi<T = unknown>(path: string, call: ApiCall<T> = {}): Promise<ApiResult<T>> {
  const { method = 'GET', body, ifMatch, schema, signal } = call
  const headers = new Headers(call.headers)
  if (body !== undefined) headers.set('Content-Type', 'application/json')
  if (ifMatch) headers.set('If-Match', `"${ifMatch}"`)

  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal }).catch(() => undefined)
  if (!response)
    return failure(0, 'Patchbay did not answer, so the outcome is unknown. Check your connection and try again.')

  const { status } = response
  const file = call.blob && response.ok
  const json: unknown = await (file ? response.blob() : response.json()).catch(() => undefined)
  if (file && !json) return failure(0, 'The download was cut short. Try again.')
  if (status === 401)
    return failure(status, 'Your session has ended. Sign in again in another tab, then try again here.')
  if (!response.ok) {
    const problem = problemSchema.safeParse(json).data
    return failure(
      status,
      problem?.detail ?? problem?.title ?? `Patchbay answered with HTTP ${status}.`,
      problem?.errors,
    )
  }
  const parsed = (schema ?? z.custom<T>()).safeParse(json)
  if (!parsed.success) return failure(status, 'Patchbay sent an answer that this page cannot read. Reload the page.')
  return { ok: true, status, data: parsed.data, headers: response.headers }
}
