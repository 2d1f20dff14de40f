import { figure } from '@/lib/base/text'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { readRegex } from './java-regex'

const MAX_COST = 10_000
const HOLDS_PATTERNS = /(regex|pattern|\.list|^topics|^groups|\.exclude)$/
/** A plain name costs nothing, and lists hold thousands of those. */
const BRANCHES = /[*+?{|]/

/** Names the limit if a config's regular expressions together would take too long to compile and to match. */
export function patternsProblem(config: Config): string | undefined {
  let cost = 0
  for (const [key, value] of Object.entries(config)) {
    if (!HOLDS_PATTERNS.test(key)) continue
    for (const pattern of /(regex|pattern)$/.test(key) ? [value.trim()] : splitList(value)) {
      if (BRANCHES.test(pattern)) cost += readRegex(pattern)?.cost ?? 0
      if (cost > MAX_COST)
        return `A config's regular expressions have at most ${figure(MAX_COST)} alternatives and repetitions together, where {1,200} counts as 200. Write + in place of a count, or split the connector.`
    }
  }
}
