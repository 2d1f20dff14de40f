import { byKey } from './by-key'
import { mapConfig, type Config } from './config'
import { isReference, splitReferences } from './references'

/** What every output shows for a secret. Sending it back keeps the stored value. */
export const HIDDEN = '[hidden]'
export const SEALED_PREFIX = 'patchbay:sealed:'

export const isSealed = (value: string): boolean => value.startsWith(SEALED_PREFIX)

/** Splits `camel.component.salesforce.clientSecret` into lower-case words joined by dots. */
export const keyWords = byKey((key) =>
  key
    .slice(-200)
    .replace(/([a-z0-9])([A-Z])/g, '$1.$2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1.$2')
    .replace(/[-_]/g, '.')
    .toLowerCase(),
)

const SECRET_ENDING =
  /(password|passwd|passphrase|passcode|secret|token|credentials?|apikey|authorization|(^|\.)(pwd|pass|jaas\.config|user\.?info|connection\.?string|keyfile|keytab|(api|access|secret|private|account|client|shared|signing|encryption|license|keystore|auth|sas|master|subscription)\.?key))(\.(json|value|base64|id|pem|data|string))?(\.?\d+)?$/
/** Keys that end like a secret's and only say how to find one. */
const SWITCH = /(^|\.)(use|enable|include|mask)\.[a-z.]*$/

/** Every repeat that could start anywhere is bounded: a value may have 256 KiB. */
const SECRET_VALUES = [
  /^[^/\s:@]*:[^\s@/][^\s@]*@/,
  /\/\/[^/\s:@]{0,100}:[^\s@]{1,300}@|https?:\/\/[^/\s:@]{1,300}@/,
  /^jdbc:oracle:\w+:[^/@\s]+\/[^@\s]+@/i,
  /(password|passwd|pwd|secret|token|api[-_.]?key|access[-_.]?key|account[-_.]?key|private[-_]key|signature|[?&](?:sig|key|code))\\?["']?\s{0,8}[=:]\s{0,8}\\?["']?[^\s"'&;,\\]/i,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
  /(^|[:="] ?)(Bearer|Basic) [\w+/=.~-]{6}/,
  /authorization"?\s{0,8}[=:]\s{0,8}"?(bearer|basic|token) \S/i,
  /hooks\.slack\.com\/services\//,
]

const endsSecret = byKey((key) => SECRET_ENDING.test(keyWords(key)))

function looksSecret(key: string, value: string, config: Config): boolean {
  if (endsSecret(key) && !(SWITCH.test(keyWords(key)) && /^(true|false)$/i.test(value))) return true
  // An InsertHeader transform's literal is as secret as the header that it fills.
  const header = key.endsWith('.value.literal') ? config[key.replace(/value\.literal$/, 'header')] : undefined
  if (header && /auth|token|key|secret|cookie|password/i.test(header)) return true
  const { literal } = splitReferences(value)
  return SECRET_VALUES.some((pattern) => pattern.test(literal))
}

/** Keys that say what a connector is, and are shown even when its plugin's definition is unknown. */
const STRUCTURAL =
  /^(name|connector\.class|tasks\.max|topics?|topics\.regex|kafka\.topic|topic\.prefix|(key|value|header)\.converter|transforms|predicates|(transforms|predicates)\.[^.]+\.type)$/

/**
 * The keys whose values are literal secrets. `declared` holds those that the plugins' definitions or the catalog call
 * secret; without it, all but a few keys count, since a guess could leak one.
 */
export function findSecrets(config: Config, declared: ReadonlySet<string> | undefined): Set<string> {
  const isSecret = ([key, value]: [string, string]): boolean => {
    if (isSealed(value)) return true
    if (value === '' || isReference(value) || STRUCTURAL.test(key)) return false
    return !declared || declared.has(key) || looksSecret(key, value, config)
  }
  return new Set(Object.entries(config).flatMap((entry) => (isSecret(entry) ? [entry[0]] : [])))
}

export function hideSecrets(config: Config, secretKeys: ReadonlySet<string>): Config {
  return mapConfig(config, (value, key) => (secretKeys.has(key) ? HIDDEN : value))
}
