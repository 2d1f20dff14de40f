import { createHash, timingSafeEqual } from 'node:crypto'
import type { Caller, Role } from '@/lib/connector/caller'
import type { ClaimProblem } from '@/lib/connector/claim-problems'
import { Problem } from '@/lib/connector/problem'
import type { Settings } from '@/lib/settings/schema'
import { isPersonalToken, openPersonalToken } from './personal-tokens'

/** Who someone is. What they may do is worked out from the settings on every request. */
export interface Identity {
  id: string
  name: string
  groups: string[]
  claimProblems?: ClaimProblem[]
}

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

export interface Bearer {
  caller: Caller
  /** `Infinity` for a service token that does not expire. */
  endsAt: number
}

/** Takes a service token or a personal one. One that is unknown or has expired is a problem that says so. */
export async function bearerOf(settings: Settings, token: string): Promise<Bearer> {
  function admit(identity: Identity, endsAt: number, what: string, cure: string): Bearer {
    if (endsAt > Date.now()) return { caller: callerFor(settings, identity), endsAt }
    throw new Problem('unauthenticated', `${what} expired at ${new Date(endsAt).toISOString()}. ${cure}`)
  }

  const hash = createHash('sha256').update(token).digest()
  const found = settings.auth.serviceTokens.find(({ sha256 }) => timingSafeEqual(hash, Buffer.from(sha256, 'hex')))
  if (found) {
    const { name, groups, expires } = found
    const cure = 'Make a new one with "patchbay token", and have an admin put its entry in the settings.'
    const endsAt = expires ? Date.parse(expires) : Infinity
    return admit({ id: `token:${name}`, name, groups }, endsAt, `The service token "${name}"`, cure)
  }
  if (!isPersonalToken(token)) throw new Problem('unauthenticated', 'The token is not one that the settings name.')

  const cure = `Run "patchbay login ${settings.url}".`
  const signedIn = await openPersonalToken(settings, token)
  if (!signedIn) throw new Problem('unauthenticated', `The login is not from this server, or its key is gone. ${cure}`)
  return admit(signedIn.identity, signedIn.endsAt, 'Your login', cure)
}

export async function callerForToken(settings: Settings, token: string): Promise<Caller> {
  return (await bearerOf(settings, token)).caller
}
