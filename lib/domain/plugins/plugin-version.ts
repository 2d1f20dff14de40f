import { naturalOrder } from '@/lib/base/text'
import { valueAt, type Config } from '@/lib/domain/connector/config'

/** Since 4.1, Connect can hold several versions of a plugin. A config pins one, or a range, in Maven's notation. */

/** The key that pins the plugin whose own keys have this prefix. */
export const pinKey = (prefix: string): string => `${prefix || 'connector.'}plugin.version`

/** Undefined for the newest. */
export function pinIn(config: Config, prefix: string): string | undefined {
  const pin = valueAt(config, pinKey(prefix))?.trim()
  return pin === 'latest' ? undefined : pin
}

/** Where Maven puts a qualifier: the release itself is 0, and an unknown one comes after it. */
const QUALIFIERS = new Map(
  Object.entries({ alpha: -5, beta: -4, milestone: -3, rc: -2, cr: -2, snapshot: -1, final: 0, ga: 0, release: 0 }),
)

function partsOf(version: string): { numbers: number[]; rank: number; rest: string } {
  const [, numbers = '', word = '', rest = ''] = /^([\d.]*)-?([a-z]*)(.*)$/s.exec(version.toLowerCase()) ?? []
  const rank = QUALIFIERS.get(word) ?? (word || rest ? 1 : 0)
  return { numbers: numbers.split('.').map(Number), rank, rest: rank === 1 ? word + rest : rest }
}

export function compareVersions(one: string, other: string): number {
  const [a, b] = [partsOf(one), partsOf(other)]
  for (let at = 0; at < Math.max(a.numbers.length, b.numbers.length); at++) {
    const difference = (a.numbers[at] ?? 0) - (b.numbers[at] ?? 0)
    if (difference !== 0) return difference
  }
  return a.rank - b.rank || naturalOrder(a.rest, b.rest)
}

function allows(pin: string, version: string): boolean {
  if (!/^[[(]/.test(pin)) return pin !== '' && compareVersions(pin, version) === 0
  return [...pin.matchAll(/([[(])([^[\]()]*)([\])])/g)].some(([, open, bounds = '', close]) => {
    const [low = '', high = low] = bounds.split(',').map((bound) => bound.trim())
    const [above, below] = [low ? compareVersions(version, low) : 1, high ? compareVersions(high, version) : 1]
    return (above > 0 || (above === 0 && open === '[')) && (below > 0 || (below === 0 && close === ']'))
  })
}

/** The version that Connect would run: the newest that the pin allows. */
export const resolveVersion = (installed: readonly string[], pin?: string): string | undefined =>
  installed
    .filter((version) => pin === undefined || allows(pin, version))
    .sort(compareVersions)
    .at(-1)
