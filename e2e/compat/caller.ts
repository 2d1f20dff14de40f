import { expect } from '@/e2e/support/fixtures'
import { call } from '@/e2e/support/http'

type HeaderMap = Record<string, string>

export const basic = (user: string, token: string) => ({ authorization: `Basic ${btoa(`${user}:${token}`)}` })

/** Calls Patchbay's copy of Connect's API with these headers. */
export const caller =
  ({ url }: { url: string }, headers: HeaderMap, cluster = 'dev') =>
  (method: string, path: string, body?: unknown, more: HeaderMap = {}) =>
    call(method, `${url}/connect/${cluster}${path}`, { body, headers: { ...headers, ...more } })

export type Caller = ReturnType<typeof caller>

/** Matches an error in the shape of Connect's. */
export const error = (status: number, message: RegExp) => ({
  status,
  body: { error_code: status, message: expect.stringMatching(message) },
})
