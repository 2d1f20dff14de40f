import type { Seen } from '@/lib/adapters/records/status'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { isFailing } from '@/lib/domain/connector/health'
import type { AutoRestart, Connector, DriftKind } from '@/lib/domain/connector/view'
import { DEFAULT_ALLOWANCE, type QuietAllowance } from '@/lib/domain/connector/warning'
import { isoTime } from '@/lib/services/clusters/list'

export function driftKindOf({ sync }: Connector, seen: Seen | undefined): DriftKind | null {
  if (sync !== 'drifted' || !seen) return null
  if (!seen.exists) return 'deleted'
  return seen.drift?.length ? 'config' : 'state'
}

export function quietOf(cluster: ClusterRuntime, { name, revision }: Connector): QuietAllowance | null {
  if (revision === null) return null
  const { row, claim } = cluster.stored(name)
  return (row?.kind === 'record' ? row.record : claim?.record)?.quiet ?? DEFAULT_ALLOWANCE
}

export function autoRestartOf(
  cluster: ClusterRuntime,
  { name, revision, sync, health }: Connector,
): AutoRestart | null {
  if (revision === null) return null
  const { row, claim } = cluster.stored(name)
  const enabled = (row?.kind === 'record' ? row.record : claim?.record)?.autoRestart !== false
  const available = cluster.settings.autoRestart.enabled && !cluster.settings.readOnly
  const { count = 0, lastAt, nextAt } = claim?.restarts ?? {}
  const planned = enabled && available && sync !== 'frozen' && isFailing(health)
  return { enabled, available, count, lastAt: isoTime(lastAt), nextAt: planned ? isoTime(nextAt) : null }
}
