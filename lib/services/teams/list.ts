import { refusalsFor, type TeamRights } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { Refusals } from '@/lib/domain/connector/view'
import { clusterOf, type App } from '@/lib/services/app'

export interface Team {
  name: string
  /** Null unless the caller is in the team, or an admin. */
  rights: TeamRights | null
  refusals: Refusals
}

/** Every team, and what the caller may do with its connectors on one cluster. */
export function listTeams(app: App, caller: Caller, cluster: string): Team[] {
  const { rights } = clusterOf(app, cluster)
  return [...rights.teams].map(([name, { access, topicPrefixes, readPrefixes, secretPrefixes }]) => ({
    name,
    rights:
      isAdmin(caller) || caller.teams.includes(name) ? { access, topicPrefixes, readPrefixes, secretPrefixes } : null,
    refusals: refusalsFor(caller, rights, name),
  }))
}
