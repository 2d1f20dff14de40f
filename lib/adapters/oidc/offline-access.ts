import type { Settings } from '@/lib/adapters/settings/schema'

type Oidc = Pick<Settings['auth']['oidc'], 'issuer' | 'scopes' | 'offlineAccess'>

const GOOGLE = /^https:\/\/accounts\.google\.com\/?$/
const ENTRA_ID = /^https:\/\/login\.(microsoftonline\.(com|us)|partner\.microsoftonline\.cn)\//
/** A custom authorization server has a path, and a policy that may refuse a scope that it does not list. */
const OKTA_ORG = /^https:\/\/[^/]+\.(okta|oktapreview|okta-emea)\.com\/?$/

/**
 * The parameters of a sign-in, with what makes this provider give a refresh token. Unless the settings say so, only
 * providers that are known to take it are asked: others may refuse the whole sign-in, and Keycloak would give a token
 * that outlives a logout there. With `askWho`, the provider may not go by its own session.
 */
export function authorizationParams({ issuer, scopes, offlineAccess }: Oidc, askWho: boolean): Record<string, string> {
  const google = GOOGLE.test(issuer)
  // These two need no consent screen for it, and Entra ID refuses one to people who may not consent.
  const unprompted = ENTRA_ID.test(issuer) || OKTA_ORG.test(issuer)
  const offline = offlineAccess ?? (google || unprompted)
  const prompt = [
    ...(askWho ? [google ? 'select_account' : 'login'] : []),
    ...(offline && !unprompted ? ['consent'] : []),
  ].join(' ')
  return {
    scope: [...new Set([...scopes, ...(offline && !google ? ['offline_access'] : [])])].join(' '),
    ...(offline && google && { access_type: 'offline' }),
    ...(prompt && { prompt }),
  }
}
