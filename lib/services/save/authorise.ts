import { invalid, Problem } from '@/lib/base/problem'
import { authorise, requireAdmin } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import type { Current } from '@/lib/services/write/commit'

/** Throws unless the caller may save this connector, and returns the team that will own it. */
export function authoriseSave(app: App, caller: Caller, current: Current, wanted?: string | null): string | null {
  const { cluster, declared, connector } = current
  if (declared.kind !== 'absent') {
    const owner = connector?.team ?? null
    authorise(caller, cluster.rights, 'edit', owner)
    if (wanted === undefined || wanted === owner) return owner
    requireAdmin(caller)
  } else if (!isAdmin(caller) && caller.teams.length === 0) {
    const help = app.settings.accessHelp ?? "Ask to join your team's SSO group."
    throw new Problem('forbidden', `You are in no team, so you cannot create connectors. ${help}`)
  }
  const team = chooseTeam(app, caller, wanted)
  authorise(caller, cluster.rights, 'edit', team)
  return team
}

/** A caller who is in one team need not name it. Only an admin may leave a connector without a team. */
function chooseTeam({ settings }: App, caller: Caller, wanted?: string | null): string | null {
  const team = wanted === undefined && caller.teams.length === 1 ? caller.teams[0]! : (wanted ?? null)
  if (team === null && !isAdmin(caller))
    throw invalid([{ key: 'team', message: `Name the team that will own it: ${caller.teams.join(' or ')}.` }])
  if (team !== null && !Object.hasOwn(settings.teams, team))
    throw invalid([{ key: 'team', message: `There is no team "${team}".` }])
  return team
}
