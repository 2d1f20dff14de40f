import type { LagSample } from '@/lib/contract/schemas/lag'
import { TREND_MS, TREND_SAMPLES, type KnownSample } from './trend'

const KEPT_MS = 30 * 60_000

/** One connector's lag or rate over the last half hour, in 16 bytes a sample. */
export class Series {
  /** A time and its value, by turns. NaN stands for unknown. */
  private readonly values: number[] = []

  add(at: number, total: number | null): void {
    this.values.push(at, total ?? NaN)
    while (at - this.values[0]! >= KEPT_MS) this.values.splice(0, 2)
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
    for (let slot = this.values.length - 2; slot >= 0; slot -= 2) {
      const total = this.values[slot + 1]!
      yield { at: this.values[slot]!, total: Number.isNaN(total) ? null : total }
    }
  }
}
