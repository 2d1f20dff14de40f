import { splitKey } from '@/lib/adapters/records/status'
import type { Settings } from '@/lib/adapters/settings/schema'
import { groupBy } from '@/lib/base/group-by'
import { counted } from '@/lib/base/text'
import { findingsFor, clipped, few, type Finding } from './finding'
import type { RegistryRows, StatusRows } from './records'

/** Connectors whose cluster or team is gone from the settings, or that something else manages too. */

/** Gathers the names by the first of each pair. */
const grouped = (pairs: [string, string][]): [string, string[]][] =>
  [...groupBy(pairs, ([group]) => group)].map(([group, members]) => [group, members.map(([, name]) => name)])

export function checkUnknownClusters(status: StatusRows, { clusters }: Pick<Settings, 'clusters'>): Finding[] {
  const claimed = [...status].flatMap(([key, row]): [string, string][] => {
    const { cluster, name } = splitKey(key)
    return row.kind === 'claim' && !Object.hasOwn(clusters, cluster) ? [[cluster, name]] : []
  })
  return grouped(claimed).map(([cluster, names]) =>
    findingsFor('unknown-cluster', `Cluster ${clipped(cluster)}`).danger(
      `It is not in the settings, but Patchbay manages ${counted(names.length, 'connector')} there: ${few(names)}.`,
      {
        risk: 'They keep running, but are not listed, changed, restarted or reported.',
        cure: 'Put the cluster back under clusters, with the same name. To retire it, release or delete its connectors first.',
      },
    ),
  )
}

export function checkUnknownTeams(
  registries: Iterable<[cluster: string, rows: RegistryRows | undefined]>,
  { teams }: Pick<Settings, 'teams'>,
): Finding[] {
  const owned = [...registries].flatMap(([cluster, rows]) =>
    [...(rows ?? [])].flatMap(([name, row]): [string, string][] => {
      const team = row.kind === 'record' ? row.record.team : null
      return team !== null && !Object.hasOwn(teams, team) ? [[team, `${cluster}/${name}`]] : []
    }),
  )
  return grouped(owned).map(([team, names]) =>
    findingsFor('unknown-team', `Team ${clipped(team)}`).warning(
      `It is not in the settings, but owns ${counted(names.length, 'connector')}: ${few(names)}.`,
      {
        risk: 'They keep running, but no engineer can edit, pause or restart them.',
        cure: 'Put the team back under teams, or select its connectors in the registry and reassign them.',
      },
    ),
  )
}

export function checkContested(status: StatusRows, now: number): Finding[] {
  const contested = [...status].flatMap(([key, row]): [string, string][] => {
    const { cluster, name } = splitKey(key)
    return row.kind === 'seen' && (row.value.contestedUntil ?? 0) > now ? [[cluster, name]] : []
  })
  return grouped(contested).map(([cluster, names]) =>
    findingsFor('contested', `Cluster ${clipped(cluster)}`).danger(
      `Something else keeps changing ${counted(names.length, 'connector')} in Kafka Connect, and Patchbay keeps undoing it: ${few(names)}.`,
      {
        risk: 'Each overwrite restarts the connector, which runs with the other config in between.',
        cure: "Look for another Patchbay installation, an operator or a script that manages it too; the connector's history shows what that writes. Release it in all but one.",
      },
    ),
  )
}
