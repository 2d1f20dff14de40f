import { configIn } from '@/lib/adapters/records/registry'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { Problem } from '@/lib/base/problem'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import { memorySize, MIB, type Config } from '@/lib/domain/connector/config'
import type { App } from '@/lib/services/app'
import type { PreparedSave } from '@/lib/services/save/prepare'
import type { Current, Decided } from './commit'

/** Every process holds every config in memory several times, so what engineers may store is limited. */
const TEAM_MIB = 24

interface Usage {
  byName: Map<string, { team: string | null; bytes: number }>
  byTeam: Map<string | null, number>
}

const usages = new WeakMap<ClusterRuntime['registry'], Usage>()

/** It follows the table in the same tick, so a write's condition may rest on it. */
function usageOf({ registry }: ClusterRuntime): Usage {
  const known = usages.get(registry)
  if (known) return known
  const usage: Usage = { byName: new Map(), byTeam: new Map() }
  const add = (team: string | null, bytes: number): unknown =>
    usage.byTeam.set(team, (usage.byTeam.get(team) ?? 0) + bytes)
  function update(name: string): void {
    const [before, row] = [usage.byName.get(name), registry.get(name)]
    if (before) add(before.team, -before.bytes)
    if (row?.kind !== 'record') return void usage.byName.delete(name)
    const now = { team: row.record.team, bytes: memorySize(configIn(row)!) }
    usage.byName.set(name, now)
    add(now.team, now.bytes)
  }
  const updateAll = (): void =>
    [...usage.byName.keys(), ...[...registry.entries()].map(([name]) => name)].forEach(update)
  registry.subscribe((names) => (names === 'all' ? updateAll() : names.forEach(update)))
  updateAll()
  usages.set(registry, usage)
  return usage
}

/** A change that takes no more room always fits. */
function requireTeamRoom(app: App, cluster: ClusterRuntime, name: string, team: string | null, config: Config): void {
  const before = usageOf(cluster).byName.get(name)
  const added = memorySize(config) - (before?.team === team ? before.bytes : 0)
  const used = [...app.clusters.values()].reduce((sum, each) => sum + (usageOf(each).byTeam.get(team) ?? 0), 0)
  if (added > 0 && used + added > TEAM_MIB * MIB)
    throw new Problem(
      'too-large',
      `The configs of ${team} may hold ${TEAM_MIB} MiB on all clusters together. Have some deleted, or ask an admin to save this one.`,
    )
}

/** The condition on this author's save, that its team keeps to its share. It throws at once if it does not hold now. */
export function teamRoom(
  app: App,
  author: Caller,
  { cluster, connectorKey }: Current,
  { team, after }: Pick<PreparedSave, 'team' | 'after'>,
): Decided['requireRoom'] {
  if (isAdmin(author)) return undefined
  const requireRoom = (): void => requireTeamRoom(app, cluster, connectorKey.name, team, after)
  requireRoom()
  return requireRoom
}
