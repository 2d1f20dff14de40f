import { byKey } from '@/lib/base/by-key'
import { mapConfig, type Config } from '@/lib/domain/connector/config'
import { withoutEscapes } from '@/lib/domain/patterns/camel-escapes'
import { holdsSecretHeader } from './headers'
import { isAmbiguousName, isSecretName, keyWords } from './names'
import { isReference } from './references'
import {
  holdsCredential,
  isHarmlessJaas,
  isOnlyReferences,
  isPlainMongoAddress,
  looksGenerated,
  withoutReferences,
} from './values'

export { keyWords }

/** What every output shows for a secret. Sending it back keeps the stored value. */
export const HIDDEN = '[hidden]'
export const SEALED_PREFIX = 'patchbay:sealed:'

export const isSealed = (value: string): boolean => value.startsWith(SEALED_PREFIX)

/** Keys that end like a secret's and only say how to find one. */
const SWITCH = /(^|\.)(use|enable|include|mask)\.[a-z.]*$/
const isConnectionString = byKey((key) =>
  /(^|\.)(connection\.?string(\.(value|\d+))?$|adls\.connection\.string\.)/.test(keyWords(key)),
)

function hasSecretKey(key: string, text: string): boolean {
  if (isSecretName(key)) return !(SWITCH.test(keyWords(key)) && /^(true|false)$/i.test(text))
  return isConnectionString(key) || (isAmbiguousName(key) && looksGenerated(text))
}

/** Keys that say what a connector is. They are shown even when its plugin's definition is unknown, and take no mark. */
export const isStructural = byKey((key) =>
  /^(name|connector\.class|tasks\.max|topics?|topics\.regex|kafka\.topic|topic\.prefix|(key|value|header)\.converter|transforms|predicates|(transforms|predicates)\.[^.]+\.type)$/.test(
    key,
  ),
)

/**
 * The keys whose values are literal secrets. `declared` holds those that the plugins' definitions or the catalog call
 * secret; without it, all but a few keys count, since a guess could leak one. `marked` holds those that a user or the
 * settings call secret, which count even if their values look harmless.
 */
export function findSecrets(
  config: Config,
  declared: ReadonlySet<string> | undefined,
  marked: readonly string[] = [],
): Set<string> {
  const isSecret = ([key, value]: [string, string]): boolean => {
    if (isSealed(value)) return true
    if (value === '' || isReference(value) || isStructural(key)) return false
    const text = withoutReferences(value)
    if (isOnlyReferences(text)) return false
    if (!declared || marked.includes(key)) return true
    if (key.startsWith('camel.') && holdsCredential(key, withoutEscapes(text))) return true
    if (holdsCredential(key, text) || holdsSecretHeader(key, text, config)) return true
    return (declared.has(key) || hasSecretKey(key, text)) && !isPlainMongoAddress(text) && !isHarmlessJaas(text)
  }
  return new Set(Object.entries(config).flatMap((entry) => (isSecret(entry) ? [entry[0]] : [])))
}

export function hideSecrets(config: Config, secretKeys: ReadonlySet<string>): Config {
  return mapConfig(config, (value, key) => (secretKeys.has(key) ? HIDDEN : value))
}
