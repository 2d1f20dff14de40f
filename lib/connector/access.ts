import { isAdmin, type Caller } from './caller'
import { Problem } from './problem'
import type { Refusals } from './view'

/** What a caller may not do to a connector of this team, each with what it would take. */
export function refusalsFor(caller: Caller, team: string | null): Refusals {
  const admin = isAdmin(caller)
  const edits = admin || (team !== null && caller.teams.includes(team))
  const operates = edits || caller.roles.includes('operator')
  const engineer = team === null ? '' : `an engineer of ${team}, `
  return {
    edit: edits ? null : `This needs ${team === null ? '' : `an engineer of ${team} or `}an admin.`,
    operate: operates ? null : `This needs ${engineer}an operator or an admin.`,
    delete: admin ? null : 'This needs an admin.',
    traces:
      operates || caller.roles.includes('reviewer')
        ? null
        : `This needs ${engineer}an operator, a reviewer or an admin.`,
  }
}

export function authorise(caller: Caller, action: keyof Refusals, team: string | null): void {
  const refusal = refusalsFor(caller, team)[action]
  if (refusal) throw new Problem('forbidden', refusal)
}

export function requireAdmin(caller: Caller): void {
  if (!isAdmin(caller)) throw new Problem('forbidden', 'This needs an admin.')
}
