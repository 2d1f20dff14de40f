import { distance } from 'fastest-levenshtein'
import type { FieldError } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'

/** Prefixes under which keys are passed on to something else. Such a key is only compared with its own kind. */
const SCOPE =
  /^((transforms|predicates)\.[^.]+|(key|value|header)\.converter|(producer|consumer|admin)(\.override)?|source|target|topic\.creation|config\.providers|camel\.(main|beans|component|dataformat|(source|sink)\.(path|endpoint)))\./

const scopeOf = (key: string): string => SCOPE.exec(key)?.[0] ?? ''
const bare = (key: string): string => key.toLowerCase().replace(/[\s._-]/g, '')
const letters = (word: string): string => [...word].sort().join('')
const lastPart = (key: string): string => key.slice(key.lastIndexOf('.') + 1)

/** Compares only the parts that differ, so that a long shared prefix does not make `min` look like a typo for `max`. */
function isSlip(key: string, defined: string): boolean {
  if (Math.abs(key.length - defined.length) > 6) return false
  const edits = distance(bare(key), bare(defined))
  if (edits === 0) return true
  if (edits > 2 || key.replace(/\d/g, '') === defined.replace(/\d/g, '')) return false
  const shared = new Set(key.split('.'))
  const meant = bare(
    defined
      .split('.')
      .filter((part) => !shared.has(part))
      .join(''),
  )
  if (edits === 1) return meant.length >= 3
  return meant.length >= 9 || letters(bare(key)) === letters(bare(defined))
}

const didYouMean = (key: string): string => `Did you mean "${key}"?`

/** Camel's Kamelet classes and its older ones take different keys, and ignore each other's. */
function wrongGeneration(key: string, config: Config, defined: string[]): string | undefined {
  const own = defined.filter((each) => each.startsWith('camel.kamelet.'))
  const prefix = own[0]?.split('.', 3).join('.')
  if (!prefix) {
    const direction = ['source', 'sink'].find((each) => defined.includes(`camel.${each}.url`))
    const endpoint = config[`camel.${direction}.url`] ?? config[`camel.${direction}.component`] ?? ''
    if (!direction || !key.startsWith('camel.kamelet.') || endpoint.trim().startsWith('kamelet')) return undefined
    return `This key is for one of Camel's Kamelet classes. This class takes "camel.${direction}.path.…" and "camel.${direction}.endpoint.…".`
  }

  const twin = own.find((each) => bare(lastPart(each)) === bare(lastPart(key)))
  const older = "This key is for Camel's older classes."
  if (/^camel\.(source|sink)\.(path|endpoint)\./.test(key))
    return `${older} ${twin ? didYouMean(twin) : `This class takes keys that start with "${prefix}.".`}`
  if (!twin || Object.hasOwn(config, twin)) return undefined
  if (key.startsWith('camel.component.')) return `${older} ${didYouMean(twin)}`
  if (key.startsWith('camel.kamelet.')) return `This plugin has no such key. ${didYouMean(twin)}`
}

/** Warnings for keys that the plugin does not define, and that look like a mistake for one that it does. */
export function suggestKeys(config: Config, definedKeys: string[]): FieldError[] {
  const defined = new Set(['name', ...definedKeys])
  const unset = definedKeys.filter((key) => !Object.hasOwn(config, key))
  const misspelt = (key: string): string | undefined => {
    const scope = scopeOf(key)
    const [nearest] = unset
      .filter((each) => each.startsWith(scope) && isSlip(key, each))
      .sort((a, b) => distance(key, a) - distance(key, b))
    return nearest && `This plugin has no such key. ${didYouMean(nearest)}`
  }
  return Object.keys(config).flatMap((key) => {
    const message = !defined.has(key) && (wrongGeneration(key, config, definedKeys) ?? misspelt(key))
    return message ? [{ key, message }] : []
  })
}
