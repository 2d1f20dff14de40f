import type { Config } from '@/lib/domain/connector/config'
import type { Offset } from '@/lib/domain/connector/offsets'
import { Problem } from '@/lib/base/problem'
import type { Place } from '@/lib/adapters/records/keyring'
import type { Ranges } from './ranges'

const KEPT_MS = 5000

export interface Reading {
  at: number
  offsets: Offset[]
  ranges: Ranges
  /** Connect's own config, for a connector whose secrets the registry does not know. */
  config?: Config
}

const keyOf = ({ cluster, name }: Place): string => `${cluster}/${name}`

/** Lets any number of viewers share one call to Connect, a failed one too. */
export class OffsetCache {
  private readonly readings = new Map<string, { stamp: string; reading: Promise<Reading> }>()
  private readonly changing = new Set<string>()

  /** Another `stamp` reads again: a connector commits its offsets as it stops. */
  read(place: Place, stamp: string, load: () => Promise<Reading>): Promise<Reading> {
    const key = keyOf(place)
    const known = this.readings.get(key)
    if (known?.stamp === stamp) return known.reading
    const entry = { stamp, reading: load() }
    const drop = (): unknown => this.readings.get(key) === entry && this.readings.delete(key)
    const expire = (): unknown => setTimeout(drop, KEPT_MS).unref()
    entry.reading.then(expire, expire)
    this.readings.set(key, entry)
    return entry.reading
  }

  forget(place: Place): void {
    this.readings.delete(keyOf(place))
  }

  /** One change of a connector's offsets at a time in this process. Whatever its outcome, the next read is fresh. */
  async changeAlone<Result>(place: Place, change: () => Promise<Result>): Promise<Result> {
    const key = keyOf(place)
    if (this.changing.has(key)) throw new Problem('conflict', 'Another change of these offsets is under way.')
    this.changing.add(key)
    try {
      return await change()
    } finally {
      this.changing.delete(key)
      this.forget(place)
    }
  }
}
