import type { ClusterRights, TeamRights } from '@/lib/domain/access/access'
import type { Settings } from './schema'

/** Each team's rights on one cluster: its own, with whatever the settings say otherwise for that cluster. */
export function rightsOn({ teams, clusters }: Settings, cluster: string): ClusterRights {
  const entries = Object.entries(teams).map(([name, team]): [string, TeamRights] => {
    const { access, topicPrefixes, readPrefixes, secretPrefixes } = team
    return [name, { access, topicPrefixes, readPrefixes, secretPrefixes, ...team.clusters[cluster] }]
  })
  return { cluster, readOnly: clusters[cluster]?.readOnly ?? false, teams: new Map(entries) }
}
