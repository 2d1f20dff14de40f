import * as oauth from 'oauth4webapi'
import { z } from 'zod'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { Claims } from './claims'
import { basicAuth, callOptions } from './client'

/** Asks the identity provider about someone, with the refresh token of their sign-in. */

const CALL_MS = 10_000
/** Longer than the others: a grant that is given up may have used up the refresh token all the same. */
const GRANT_MS = 20_000
/** The longest that `refresh` takes. */
export const REFRESH_MS = GRANT_MS + CALL_MS

/** Errors that are about Patchbay's own client, or about the provider, and say nothing of the person. */
const NOT_THE_PERSON = new Set([
  'invalid_client',
  'unauthorized_client',
  'unsupported_grant_type',
  'invalid_scope',
  'server_error',
  'temporarily_unavailable',
  'slow_down',
])

type Oidc = Pick<Settings['auth']['oidc'], 'issuer' | 'clientId' | 'clientSecret'>

export type Provider = oauth.AuthorizationServer

/** `refreshToken` is the one to use next. */
export type RefreshResult =
  | { outcome: 'confirmed'; refreshToken: string; idToken?: Claims; userinfo: Claims }
  | { outcome: 'refused'; reason: string }
  | { outcome: 'unknown'; refreshToken: string; reason: string }

const text = z.string().min(1).optional().catch(undefined)
const bodySchema = z.object({ refresh_token: text, error: text, error_description: text }).catch({})

export function reasonOf(error: unknown): string {
  const { message, cause } = error as Error
  if (cause instanceof Response) return `${message} (HTTP ${cause.status})`
  return cause instanceof Error && cause.message ? `${message}: ${cause.message}` : message
}

export async function discover({ issuer }: Oidc): Promise<Provider> {
  const url = new URL(issuer)
  return oauth.processDiscoveryResponse(url, await oauth.discoveryRequest(url, callOptions(CALL_MS)))
}

/** Providers name a grant that has ended in several ways, with HTTP 400. A 401 is about the client's secret. */
const refusesPerson = (status: number, error: string): boolean =>
  error === 'invalid_grant' ? [400, 401, 403].includes(status) : status === 400 && !NOT_THE_PERSON.has(error)

/** Never rejects. Only the provider's own word about this person is a refusal. */
export async function refresh(
  provider: Provider,
  oidc: Oidc,
  subject: string,
  refreshToken: string,
): Promise<RefreshResult> {
  const client = { client_id: oidc.clientId }
  try {
    const grant = await oauth.refreshTokenGrantRequest(
      provider,
      client,
      basicAuth(oidc),
      refreshToken,
      callOptions(GRANT_MS),
    )
    const body = bodySchema.parse(
      await grant
        .clone()
        .json()
        .catch(() => undefined),
    )
    if (!grant.ok) {
      const reason = [`HTTP ${grant.status}`, body.error, body.error_description].filter(Boolean).join(': ')
      if (body.error && refusesPerson(grant.status, body.error)) return { outcome: 'refused', reason }
      return { outcome: 'unknown', refreshToken, reason }
    }
    // Whatever fails from here on, the old token may be used up.
    refreshToken = body.refresh_token ?? refreshToken
    const tokens = await oauth.processRefreshTokenResponse(provider, client, grant)
    const idToken = oauth.getValidatedIdTokenClaims(tokens)
    if (idToken && idToken.sub !== subject) return { outcome: 'refused', reason: 'The ID token names someone else.' }

    const reply = await oauth.userInfoRequest(provider, client, tokens.access_token, callOptions(CALL_MS))
    if (reply.status === 401 && /\binvalid_token\b/.test(reply.headers.get('WWW-Authenticate') ?? ''))
      return { outcome: 'refused', reason: 'Userinfo refuses a new access token.' }
    const userinfo = await oauth.processUserInfoResponse(provider, client, subject, reply)
    return { outcome: 'confirmed', refreshToken, idToken, userinfo }
  } catch (error) {
    return { outcome: 'unknown', refreshToken, reason: reasonOf(error) }
  }
}
