import { isAdmin, type Caller } from '@/lib/domain/access/caller'

export interface Credentials {
  token: string
  user?: string
}

export function readCredentials(authorization: string | null): Credentials | undefined {
  const [, scheme, value = ''] = /^(Bearer|Basic) +(\S+)$/i.exec(authorization ?? '') ?? []
  if (scheme?.toLowerCase() !== 'basic') return scheme ? { token: value } : undefined
  const [user, ...password] = Buffer.from(value, 'base64').toString().split(':')
  const token = password.join(':')
  return token ? { token, user } : undefined
}

/** Many clients insist on a user name, so one counts only if it is a team that the caller could mean. */
export function namedTeam(
  caller: Caller,
  teams: string[],
  header: string | null,
  user: string | undefined,
): string | undefined {
  return header?.trim() || (isAdmin(caller) ? teams : caller.teams).find((team) => team === user)
}
