import { TokenBucket } from 'limiter'
import { LRUCache } from 'lru-cache'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'

const MAX_CALLERS = 10_000

/** Keeps a token bucket for each recent caller of this process. The returned function throws once a caller's is empty. */
export function rateLimit(what: string, burst: number, perSecond: number): (caller: Caller) => void {
  const fullBucket = (): TokenBucket =>
    Object.assign(new TokenBucket({ bucketSize: burst, tokensPerInterval: perSecond, interval: 'second' }), {
      content: burst,
    })
  const buckets = new LRUCache<string, TokenBucket>({ max: MAX_CALLERS, memoMethod: fullBucket })
  return ({ id }) => {
    if (!buckets.memo(id).tryRemoveTokens(1))
      throw new Problem('rate-limited', `Too many ${what}: ${perSecond} a second are allowed.`)
  }
}
