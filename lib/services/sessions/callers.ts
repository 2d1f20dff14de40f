import { createHash, timingSafeEqual } from 'node:crypto'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Problem } from '@/lib/base/problem'
import { iso } from '@/lib/base/time'
import type { Caller, Role } from '@/lib/domain/access/caller'
import type { Identity } from '@/lib/domain/access/identity'
import { isPersonalToken, openPersonalToken } from './personal-tokens'
import type { Credential, Sessions } from './sessions'

export function callerFor({ auth, teams }: Settings, { id, name, groups, claimProblems }: Identity): Caller {
  const inAny = (wanted: string[]): boolean => wanted.some((group) => groups.includes(group))
  const roles: [Role, string[]][] = [
    ['admin', auth.admins],
    ['reviewer', auth.reviewers],
    ['operator', auth.operators],
  ]
  return {
    id,
    name,
    roles: roles.filter(([, wanted]) => inAny(wanted)).map(([role]) => role),
    teams: Object.keys(teams).filter((team) => inAny(teams[team]!.groups)),
    ...(claimProblems && { claimProblems }),
  }
}

/** Who a request is from, and on what grounds. */
export interface Authentication {
  caller: Caller
  /** `Infinity` for a service token that does not expire. */
  endsAt: number
  /** Undefined for a service token. */
  credential?: Credential
}

/**
 * Takes a service token or a personal one. One that is unknown or has ended is a problem that says so. Only a personal
 * token needs `sessions`, which a process that is starting does not have yet.
 */
export async function bearerOf(settings: Settings, sessions: () => Sessions, token: string): Promise<Authentication> {
  function requireUnexpired(endsAt: number, what: string, cure: string): void {
    if (endsAt > Date.now()) return
    throw new Problem('unauthenticated', `${what} expired at ${iso(endsAt)}. ${cure}`)
  }

  const hash = createHash('sha256').update(token).digest()
  const found = settings.auth.serviceTokens.find(({ sha256 }) => timingSafeEqual(hash, Buffer.from(sha256, 'hex')))
  if (found) {
    const { name, groups, expires } = found
    const cure = 'Make a new one with "patchbay token", and have an admin put its entry in the settings.'
    const endsAt = expires ? Date.parse(expires) : Infinity
    requireUnexpired(endsAt, `The service token "${name}"`, cure)
    return { caller: callerFor(settings, { id: `token:${name}`, name, groups }), endsAt }
  }
  if (!isPersonalToken(token)) throw new Problem('unauthenticated', 'The token is not one that the settings name.')

  const cure = `Run "patchbay login ${settings.url}".`
  const opened = await openPersonalToken(settings, token)
  if (!opened) {
    const why = 'The login is not from this server, is from before an upgrade, or its key is gone.'
    throw new Problem('unauthenticated', `${why} ${cure}`)
  }
  const { endsAt, ...credential } = opened
  requireUnexpired(endsAt, 'Your login', cure)
  const authentication = await authenticationOf(settings, sessions(), credential)
  if (authentication) return authentication
  const why = 'Your login has ended: by "patchbay logout", by an admin, or at the identity provider.'
  throw new Problem('unauthenticated', `${why} ${cure}`)
}

/** Undefined if the session or token has ended. */
export async function authenticationOf(
  settings: Settings,
  sessions: Sessions,
  credential: Credential,
): Promise<Authentication | undefined> {
  const signIn = await sessions.find(credential)
  return signIn && { caller: callerFor(settings, signIn.identity), endsAt: signIn.endsAt, credential }
}
