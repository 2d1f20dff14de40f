import { CHAINS, missingPredicates, stepOf } from '@/lib/domain/catalog/chain'
import type { KeyValue } from '@/lib/domain/catalog/editing/form-state'
import { DEAD_LETTER_FIELDS, DEAD_LETTER_TOPIC, ERROR_FIELDS } from '@/lib/domain/catalog/error-handling'
import type { Config } from '@/lib/domain/connector/config'

/** Guided keys belong to no card's field, and have an editor all the same: transforms, predicates and error handling. */

export const toRows = (config: Config): KeyValue[] => Object.entries(config).map(([key, value]) => ({ key, value }))
export const fromRows = (rows: KeyValue[]): Config => Object.fromEntries(rows.map(({ key, value }) => [key, value]))

export function isGuided(config: Config, key: string, sink: boolean): boolean {
  return (
    [...ERROR_FIELDS, ...(sink ? DEAD_LETTER_FIELDS : [])].some(({ id }) => id === key) ||
    CHAINS.some((chain) => key === chain || stepOf(config, chain, key) !== undefined)
  )
}

/** Whether an error at this key is sure to be seen at a field. A step has fields for its plugin's keys, set or not. */
export function hasControl(guided: Config, key: string, sink: boolean): boolean {
  if (Object.hasOwn(guided, key) || missingPredicates(guided).includes(key)) return true
  const folded = key !== DEAD_LETTER_TOPIC && DEAD_LETTER_FIELDS.some(({ id }) => id === key)
  return isGuided(guided, key, sink) && !folded && !/\.(plugin\.version|predicate|negate)$/.test(key)
}

/** Where the form keeps a guided key's error: the key may be missing, and may hold what reads as a path. */
export const guidedErrorName = (key: string): string => key.replace(/[^a-z]/gi, (sign) => `_${sign.charCodeAt(0)}`)
