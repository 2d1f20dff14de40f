import type { Page } from '@playwright/test'
import { challengeFor } from '@/lib/adapters/oidc/pkce'

const verifier = 'v'.repeat(43)

/** The header that carries a session's cookie or a personal token. */
export type Credential = Record<string, string>

export const call = (url: string, path: string, headers: Credential, body?: object, method = body ? 'POST' : 'GET') =>
  fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })

/** The caller's teams, or the status of the refusal. */
export async function teams(url: string, headers: Credential) {
  const response = await call(url, '/me', headers)
  return response.ok ? (await response.json()).teams : response.status
}

export async function copyCookie(page: Page) {
  const cookies = await page.context().cookies()
  return { cookie: cookies.map(({ name, value }) => `${name}=${value}`).join('; ') }
}

export const newCode = async (url: string, cookie: Credential) =>
  (await (await call(url, '/login/code', cookie, { challenge: challengeFor(verifier) })).json()).code
export const exchange = (url: string, code: string) => call(url, '/login/token', {}, { code, verifier })
export const bearer = async (response: Response) => ({ authorization: `Bearer ${(await response.json()).token}` })
export const newToken = async (url: string, cookie: Credential) =>
  bearer(await exchange(url, await newCode(url, cookie)))
