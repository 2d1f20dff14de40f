import { mapConfig, type Config } from '@/lib/domain/connector/config'

/** Java trims control characters and keeps Unicode's other spaces. JavaScript does the opposite. */

function strip(value: string, isBlank: (character: string) => boolean): string {
  let [start, end] = [0, value.length]
  while (start < end && isBlank(value[start]!)) start++
  while (end > start && isBlank(value[end - 1]!)) end--
  return value.slice(start, end)
}

export const javaTrim = (value: string): string => strip(value, (character) => character <= ' ')
const listItem = (item: string): string => strip(item, (character) => ' \t\n\v\f\r'.includes(character))

/** The aliases of a chain of transforms or predicates. An empty one counts: its keys start with `transforms..`. */
export function aliasesIn(chain: string | undefined): string[] {
  const list = javaTrim(chain ?? '')
  return list === '' ? [] : [...new Set(list.split(',').map(listItem))]
}

/** A config in which `trim()` leaves of each value what Connect does. A space that Connect keeps becomes U+FFFD. */
export const asConnectReads = (config: Config): Config =>
  mapConfig(config, (value, key) => {
    const read = javaTrim(value)
    if (read === value.trim() || key === 'transforms' || key === 'predicates') return value
    return read.replace(/^\s|\s$/g, '\uFFFD')
  })
