import { isDeepStrictEqual } from 'node:util'
import type { Change } from '@/lib/domain/connector/diff'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** The worker publishes no more changes than this. */
const MAX_SHOWN = 100

function wasShown({ key, after }: Change, shown: Change): boolean {
  if (shown.key !== key) return false
  if (after === null || shown.after === null) return after === shown.after
  if (shown.after === after || shown.after === HIDDEN) return true
  return shown.after.endsWith('…') && after.startsWith(shown.after.slice(0, -1))
}

/**
 * Whether Connect's real changes are those that the worker published, and that the caller quotes. A quote is never
 * held against a real value: the answer would tell a right guess at a secret from a wrong one.
 */
export function isShownDrift(real: Change[], published: Change[], quoted: Change[] = published): boolean {
  return (
    isDeepStrictEqual(quoted, published) &&
    Math.min(real.length, MAX_SHOWN) === published.length &&
    published.every((each, at) => wasShown(real[at]!, each))
  )
}
