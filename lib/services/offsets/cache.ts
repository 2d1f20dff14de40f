import { Problem } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Offset, OffsetsView } from '@/lib/domain/offsets/offsets'

const KEPT_MS = 5000

export type Ranges = Pick<OffsetsView, 'ranges' | 'rangesProblem'>

export interface CachedOffsets {
  at: number
  offsets: Offset[]
  ranges: Ranges
  /** Connect's own config, for a connector whose secrets the registry does not know. */
  config?: Config
}

const keyOf = ({ cluster, name }: ConnectorKey): string => `${cluster}/${name}`

/** Lets any number of viewers share one call to Connect, a failed one too. */
export class OffsetCache {
  private readonly readings = new Map<string, { stamp: string; reading: Promise<CachedOffsets> }>()
  private readonly changing = new Set<string>()

  /** Another `stamp` reads again: a connector commits its offsets as it stops. */
  read(connectorKey: ConnectorKey, stamp: string, load: () => Promise<CachedOffsets>): Promise<CachedOffsets> {
    const key = keyOf(connectorKey)
    const known = this.readings.get(key)
    if (known?.stamp === stamp) return known.reading
    const entry = { stamp, reading: load() }
    const drop = (): unknown => this.readings.get(key) === entry && this.readings.delete(key)
    const expire = (): unknown => setTimeout(drop, KEPT_MS).unref()
    entry.reading.then(expire, expire)
    this.readings.set(key, entry)
    return entry.reading
  }

  forget(connectorKey: ConnectorKey): void {
    this.readings.delete(keyOf(connectorKey))
  }

  /** One change of a connector's offsets at a time in this process. Whatever its outcome, the next read is fresh. */
  async changeAlone<Result>(connectorKey: ConnectorKey, change: () => Promise<Result>): Promise<Result> {
    const key = keyOf(connectorKey)
    if (this.changing.has(key)) throw new Problem('conflict', 'Another change of these offsets is under way.')
    this.changing.add(key)
    try {
      return await change()
    } finally {
      this.changing.delete(key)
      this.forget(connectorKey)
    }
  }
}
