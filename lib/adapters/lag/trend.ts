import type { PartitionLag, Trend } from '@/lib/contract/schemas/lag'

export const TREND_MS = 180_000
export const TREND_SAMPLES = 4
/** Each half of this spans more than Connect's default of a minute between commits. */
const SHORTEST_MS = 140_000

export interface KnownSample {
  at: number
  total: number
}

const stepsOf = (totals: number[]): number[] => totals.slice(1).map((total, index) => total - totals[index]!)
const drops = (totals: number[]): boolean => stepsOf(totals).some((step) => step < 0)

/** `samples` are oldest first. A sink that is not `consuming` is paused, stopped or failed. */
export function trendOf(samples: KnownSample[], partitions: PartitionLag[], consuming: boolean): Trend {
  if (samples.length < 2) return 'unknown'
  // A sink never commits past a transaction's last marker, so one offset in each partition is no backlog.
  const markers = partitions.filter(({ lag }) => lag).length
  const totals = samples.map(({ total }) => (total > markers ? total : 0))
  const [oldest, newest] = [totals[0]!, totals.at(-1)!]
  if (totals.every((total) => total === newest)) return 'steady'
  if (!consuming) return newest > Math.min(...totals) ? 'growing' : newest < oldest ? 'shrinking' : 'steady'
  if (samples.length < TREND_SAMPLES || samples.at(-1)!.at - samples[0]!.at < SHORTEST_MS) return 'unknown'

  // A healthy sink's lag rises between commits and drops at each, so the lowest totals of two halves are compared.
  const middle = Math.floor(totals.length / 2)
  const [earlier, later] = [totals.slice(0, middle), totals.slice(middle)]
  const change = Math.min(...later) - Math.min(...earlier)
  // A sample misses the low point after a commit by as much as arrives between two samples.
  const higher = change > 0 ? totals.slice(middle - 1) : earlier
  const noise = drops(higher) ? Math.max(0, ...stepsOf(totals)) : 0
  return change > noise ? 'growing' : -change > noise ? 'shrinking' : 'steady'
}
