import type { Config } from '@/lib/domain/connector/config'

const WHOLE = /^\s*([*•●∗]+|[[<](hidden|redacted|masked)[\]>])\s*$/i
const PART = /[*•●∗]{3}|[[<](hidden|redacted|masked)[\]>]/i
/** Transforms that mask record fields are given such values on purpose. */
const MEANT = /^transforms\..*(replacement|mask)[^.]*$/i

export const isMask = (value: string): boolean => WHOLE.test(value)

/**
 * The keys whose values Connect seems to have masked, whole or in part. It may mask keys that we do not call secret,
 * but there one or two asterisks are a pattern.
 */
export function maskedKeys(config: Config, secretKeys: ReadonlySet<string>): string[] {
  const masked = ([key, value]: [string, string]): boolean =>
    secretKeys.has(key) ? isMask(value) || PART.test(value) : isMask(value) && PART.test(value) && !MEANT.test(key)
  return Object.entries(config)
    .filter(masked)
    .map(([key]) => key)
}
