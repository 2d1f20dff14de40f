import type { Runtime } from '@/lib/adapters/runtime'
import { iso } from '@/lib/base/time'
import type { TrafficSummary } from '@/lib/contract/schemas/traffic'
import type { ConnectorKey } from '@/lib/domain/connector/key'

export function trafficSummary(app: Runtime, { cluster, name }: ConnectorKey): TrafficSummary {
  const { perSecond = null, lastRecordAt = null } = app.traffic.of(cluster, name) ?? {}
  return { perSecond, lastRecordAt: lastRecordAt === null ? null : iso(lastRecordAt) }
}

const digits = (value: number | null): string => (value === null ? '' : value.toFixed(0)).padStart(16)

/** Sorts by rate, and then by the last record. What is unknown is lowest. */
export function trafficSortKey(app: Runtime, { cluster, name }: ConnectorKey): string {
  const { perSecond = null, lastRecordAt = null } = app.traffic.of(cluster, name) ?? {}
  return digits(perSecond && perSecond * 1e6) + digits(lastRecordAt)
}
