import type { FieldError } from '@/lib/base/problem'
import { findKamelet, KAMELETS, needsValue, type KameletKey } from '@/lib/domain/catalog/camel/kamelets'
import { connectorClass, splitList, type Config } from '@/lib/domain/connector/config'
import { referencesIn } from '@/lib/domain/secrets/references'
import { checkAws } from './aws'
import { checkGoogle } from './google'

const SECRETS = new Set(KAMELETS.flatMap(({ keys }) => keys.filter(({ secret }) => secret).map(({ key }) => key)))

/** Whatever the class: the generic ones can run a Kamelet too. */
export const kameletSecretKeys = (config: Config): string[] => Object.keys(config).filter((key) => SECRETS.has(key))

function problemOf(key: KameletKey, value = ''): string | undefined {
  if (value.trim() === '') return needsValue(key) ? 'This connector cannot work without it.' : undefined
  if (!key.allowed || referencesIn(value).length > 0) return undefined
  const allowed = new Set(key.allowed.map((each) => each.toLowerCase()))
  const given = value.trim().toLowerCase()
  if (allowed.has(given) || splitList(given).every((each) => allowed.has(each))) return undefined
  return `Use one of: ${key.allowed.join(', ')}.`
}

/** What a Kamelet class needs, though its validation passes anything. No message quotes a value. */
export function checkKamelet(config: Config): FieldError[] {
  const kamelet = findKamelet(connectorClass(config))
  // A whole URL takes the place of the Kamelet's keys.
  if (!kamelet || config[`camel.${kamelet.direction}.url`]?.trim()) return []
  const errors = kamelet.keys.flatMap((key) => {
    const message = problemOf(key, config[key.key])
    return message ? [{ key: key.key, message }] : []
  })
  if (kamelet.direction === 'source' && !config.topics?.trim())
    errors.push({ key: 'topics', message: 'Name a topic, or Camel writes to one called "test".' })
  return [...errors, ...checkAws(config), ...checkGoogle(config)]
}
