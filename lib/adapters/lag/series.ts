import type { LagSample } from '@/lib/contract/schemas/lag'
import { TREND_MS, TREND_SAMPLES, type KnownSample } from './trend'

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

  /** The known totals of the last three minutes, or more where samples are few. Empty while the newest is unknown. */
  recent(): KnownSample[] {
    const known: KnownSample[] = []
    for (const { at, total } of this.newestFirst()) {
      if (known.length >= TREND_SAMPLES && known[0]!.at - at >= TREND_MS) break
      if (total !== null) known.push({ at, total })
      else if (known.length === 0) break
    }
    return known.reverse()
  }

  private *newestFirst(): Generator<LagSample> {
    for (let index = this.count - 1; index >= Math.max(0, this.count - this.capacity); index--) {
      const slot = 2 * (index % this.capacity)
      const total = this.ring[slot + 1]!
      yield { at: this.ring[slot]!, total: Number.isNaN(total) ? null : total }
    }
  }
}
