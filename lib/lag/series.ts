import type { LagSample, Trend } from '@/lib/connector/lag'

/** Each half spans more than Connect's default of a minute between commits. */
const TREND_MS = 180_000
const TREND_SAMPLES = 4

/** One sink's latest totals, in a ring of 16 bytes a sample. */
export class Series {
  private readonly ring: Float64Array
  private count = 0

  constructor(private readonly capacity: number) {
    this.ring = new Float64Array(2 * capacity)
  }

  add(at: number, total: number | null): void {
    this.ring.set([at, total ?? NaN], 2 * (this.count++ % this.capacity))
  }

  samples(): LagSample[] {
    return [...this.newestFirst()].reverse()
  }

  /**
   * A healthy sink's lag rises between commits and drops at each. So this compares the lowest totals of the window's
   * two halves, and takes a difference below half of the earlier swing for noise.
   */
  trend(): Trend {
    const totals: number[] = []
    let newest: number | undefined
    for (const { at, total } of this.newestFirst()) {
      newest ??= at
      if (newest - at >= TREND_MS && totals.length >= TREND_SAMPLES) break
      if (total !== null) totals.push(total)
      else if (at === newest) break
    }
    if (totals.length < TREND_SAMPLES) return 'steady'
    const earlier = totals.splice(Math.ceil(totals.length / 2))
    const change = Math.min(...totals) - Math.min(...earlier)
    const noise = (Math.max(...earlier) - Math.min(...earlier)) / 2
    return change > noise ? 'growing' : -change > noise ? 'shrinking' : 'steady'
  }

  private *newestFirst(): Generator<LagSample> {
    for (let index = this.count - 1; index >= Math.max(0, this.count - this.capacity); index--) {
      const slot = 2 * (index % this.capacity)
      const total = this.ring[slot + 1]!
      yield { at: this.ring[slot]!, total: Number.isNaN(total) ? null : total }
    }
  }
}
