import type { Settings } from '@/lib/settings/schema'
import type { Identity } from './callers'

export type Claims = Record<string, unknown>

function claimAt(claims: Claims, path: string): unknown {
  return claims[path] ?? path.split('.').reduce<unknown>((node, part) => (node as Claims | undefined)?.[part], claims)
}

/**
 * Providers differ in whether the ID token or userinfo carries the groups, so both are read. Only groups that the
 * settings name are kept: a few hundred would overflow the cookie. The settings may also name an e-mail address.
 */
export function identityFrom({ auth, teams }: Settings, idToken: Claims, userinfo: Claims): Identity {
  const named = [
    auth.admins,
    auth.reviewers,
    auth.operators,
    ...Object.values(teams).map(({ groups }) => groups),
  ].flat()
  const held = new Set([idToken, userinfo].flatMap((claims) => claimAt(claims, auth.oidc.groupsClaim)))
  const claims = { ...idToken, ...userinfo }
  // Some providers let people type any address, so only one that the provider vouches for counts.
  const verified = String(claims.email_verified) === 'true' ? String(claims.email).toLowerCase() : undefined
  const name = [claims.email, claims.preferred_username, claims.name, claims.sub].find(
    (text) => typeof text === 'string',
  )
  return {
    id: `user:${String(claims.sub)}`,
    name: String(name),
    groups: [...new Set(named)].filter((group) => held.has(group) || group.toLowerCase() === verified),
  }
}
