import { figure } from '@/lib/base/text'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { readRegex } from './java-regex'

const MAX_COST = 10_000
const HOLDS_PATTERNS = /(regex|pattern|\.list|^topics|^groups|\.exclude)$/
/** A plain name costs nothing, and lists hold thousands of those. */
const BRANCHES = /[*+?{|]/
const MAX_NAME = 300
/** A long pattern is slow to compile, even with no branch. */
const CHARACTERS_EACH = 4

/** Names the limit if a config's regular expressions together would take too long to compile and to match. */
export function patternsProblem(config: Config): string | undefined {
  let cost = 0
  for (const [key, value] of Object.entries(config)) {
    if (!HOLDS_PATTERNS.test(key)) continue
    for (const pattern of /(regex|pattern)$/.test(key) ? [value.trim()] : splitList(value)) {
      const regex = BRANCHES.test(pattern) || pattern.length > MAX_NAME ? readRegex(pattern) : undefined
      if (regex) cost += Math.max(regex.cost, regex.size / CHARACTERS_EACH)
      if (cost > MAX_COST)
        return `A config's regular expressions have at most ${figure(MAX_COST)} alternatives and repetitions together, where {1,200} counts as 200, and ${CHARACTERS_EACH} characters as one. Write + in place of a count, or split the connector.`
    }
  }
}
