import { Problem, refuseIf } from '@/lib/base/problem'
import type { Connector, Refusals } from '@/lib/domain/connector/view'
import { isAdmin, type Caller } from './caller'

export const ACCESSES = ['edit', 'operate', 'read'] as const
export type Access = (typeof ACCESSES)[number]

/** What a team may do on one cluster. */
export interface TeamRights {
  access: Access
  topicPrefixes: string[]
  readPrefixes: string[]
  secretPrefixes: string[]
}

export interface ClusterRights {
  cluster: string
  readOnly: boolean
  teams: ReadonlyMap<string, TeamRights>
}

export const readOnlyRefusal = ({ cluster, readOnly }: ClusterRights): string | null =>
  readOnly ? `The settings make ${cluster} read-only.` : null

/** What a caller may not do to a connector of this team, each with what it would take. */
export function refusalsFor(caller: Caller, rights: ClusterRights, team: string | null): Refusals {
  const admin = isAdmin(caller)
  const member = team !== null && caller.teams.includes(team)
  const access = (team !== null && rights.teams.get(team)?.access) || 'read'
  const operator = admin || caller.roles.includes('operator')
  const needs = (allowed: boolean, teamMay: boolean, ...roles: string[]): string | null => {
    if (allowed || (member && teamMay)) return null
    const who = [...(teamMay ? [`an engineer of ${team}`] : []), ...roles].join(', ').replace(/, (?!.*, )/, ' or ')
    return member ? `On ${rights.cluster}, ${team} may only ${access}. This needs ${who}.` : `This needs ${who}.`
  }
  const readOnly = readOnlyRefusal(rights)
  return {
    edit: readOnly ?? needs(admin, access === 'edit', 'an admin'),
    operate: readOnly ?? needs(operator, access !== 'read', 'an operator', 'an admin'),
    delete: readOnly ?? needs(admin, false, 'an admin'),
    traces: needs(
      operator || caller.roles.includes('reviewer'),
      team !== null,
      'an operator',
      'a reviewer',
      'an admin',
    ),
  }
}

export function authorise(caller: Caller, rights: ClusterRights, action: keyof Refusals, team: string | null): void {
  refuseIf('forbidden', refusalsFor(caller, rights, team)[action])
}

/** No role may operate an unmanaged connector, so its refusal names the way out instead of one. */
export function authoriseOperating(caller: Caller, rights: ClusterRights, { name, team, sync }: Connector): void {
  const refusal = refusalsFor(caller, rights, team).operate
  if (!refusal) return
  const adoptable = sync === 'unmanaged' && !rights.readOnly
  throw new Problem('forbidden', adoptable ? `Patchbay does not manage "${name}". An admin can adopt it.` : refusal)
}

/** Why a caller who may edit a connector may not roll it back to a revision that this team owned. */
export function revisionRefusal(caller: Caller, team: string | null): string | null {
  if (isAdmin(caller) || (team !== null && caller.teams.includes(team))) return null
  return `That revision belonged to ${team ?? 'no team'}, so this needs an admin.`
}

export function requireAdmin(caller: Caller): void {
  if (!isAdmin(caller)) throw new Problem('forbidden', 'This needs an admin.')
}
