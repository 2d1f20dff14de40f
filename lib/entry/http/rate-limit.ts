import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'

/** A token bucket for each caller, in this process. The function that it returns throws once a caller's is empty. */
export function rateLimit(what: string, burst: number, perSecond: number): (caller: Caller, now?: number) => void {
  const buckets = new Map<string, { tokens: number; at: number }>()
  const level = (id: string, now: number): number => {
    const bucket = buckets.get(id)
    return bucket ? Math.min(burst, bucket.tokens + ((now - bucket.at) / 1000) * perSecond) : burst
  }
  return ({ id }, now = performance.now()) => {
    const tokens = level(id, now)
    if (tokens < 1) throw new Problem('rate-limited', `Too many ${what}: ${perSecond} a second are allowed.`)
    buckets.set(id, { tokens: tokens - 1, at: now })
  }
}
