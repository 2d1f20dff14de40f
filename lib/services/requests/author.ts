import type { StoredRequest } from '@/lib/adapters/records/request'
import type { Runtime } from '@/lib/adapters/runtime'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { callerFor } from '@/lib/services/sessions/callers'
import { isActive } from './stored'

/** A request is carried out with its author's rights, which may have shrunk or ended since it was made. */

const SERVICE_TOKEN = 'token:'

export const activeAuthors = ({ control }: Runtime): string[] =>
  [...control.entries()].flatMap(([, row]) =>
    row.kind === 'request' && isActive(row.value) ? [row.value.author.id] : [],
  )

/** Undefined if nothing newer than the request is known, as after a restore. */
function latestGroups({ settings, sessions }: App, id: string): string[] | undefined {
  if (!id.startsWith(SERVICE_TOKEN)) return sessions.table.person(id)?.groups
  const entries = settings.auth.serviceTokens.filter(({ name }) => SERVICE_TOKEN + name === id)
  return entries.length > 0 ? entries.flatMap(({ groups }) => groups) : undefined
}

/** With the teams that they had when they submitted it, and still have. */
export function authorOf(app: App, { author }: StoredRequest): Caller {
  const groups = latestGroups(app, author.id)
  const teams = groups ? callerFor(app.settings, { ...author, groups }).teams : author.teams
  return { ...author, roles: [], teams: author.teams.filter((team) => teams.includes(team)) }
}

/** Why the author counts as someone who has left. Signing out, and a session that runs out, are no reason. */
export function authorRefusal(app: App, { author: { id, name } }: StoredRequest): string | null {
  if (id.startsWith(SERVICE_TOKEN))
    return latestGroups(app, id) ? null : `The service token "${name}" is no longer in the settings.`
  const endedBy = app.sessions.table.person(id)?.endedBy
  if (!endedBy) return null
  const who = endedBy === 'admin' ? 'An admin' : 'The identity provider'
  return `${who} ended the sessions of ${name}, who has not signed in since.`
}

/** Why the author's rights do not carry the request today. */
export function authorMisfit(app: App, request: StoredRequest): string | null {
  const { team, author } = request
  const left = team !== null && author.teams.includes(team) && !authorOf(app, request).teams.includes(team)
  return authorRefusal(app, request) ?? (left ? `${author.name} is no longer in the team ${team}.` : null)
}
