import type { FieldError } from '@/lib/base/problem'
import { mapConfig, valueAt, type Config } from '@/lib/domain/connector/config'
import { diffConfigs } from '@/lib/domain/connector/diff'
import { pluginsNamedIn } from '@/lib/domain/plugins/plugin'
import { keyWords } from './names'
import { HIDDEN, isSealed } from './secrets'

const ADDRESS_PARTS = /host|url|(?<!sec|d)uri|server|proxy|seed|endpoint|addr|broker|bootstrap|domain|destination/
const ADDRESS_WORDS =
  /(^|\.)(ports?|instance|account|region|nodes|contact\.?points|connection\.(string|name)|protocol|mechanism)(\.|\d*$)/
const ADDRESS_VALUE = /:\/\/|^jdbc:|[a-z.\]][\w-]{0,63}:\d{2,5} ?(,|\/|$)/i

/** Whether a key helps decide where a connector connects to. It errs towards yes. */
export function isAddress(key: string, value: string): boolean {
  if (/^camel\.(source|sink)\.(component$|path\.(?!(topic|timer|logger)Name$))|^camel\.beans\./.test(key)) return true
  // In Camel's generic classes, `endpoint` is just the prefix of every option.
  const words = keyWords(key.replace(/^camel\.(source|sink)\.endpoint\./, ''))
  const named = ADDRESS_PARTS.test(words) || (ADDRESS_WORDS.test(words) && !/(^|\.)account\.key$/.test(words))
  return named || ADDRESS_VALUE.test(value)
}

export interface KeptSecrets {
  config: Config
  /** The keys whose stored values were put back. */
  kept: string[]
  errors: FieldError[]
}

/**
 * Puts the stored values back where `[hidden]` was sent, but only while the class and every address are unchanged:
 * otherwise anyone who may edit could have a password sent to a host of their own. `stored` is opened, and a value
 * that would not open is still sealed in it. `shown` is the stored config as the caller saw it.
 */
export function keepSecrets(sent: Config, stored: Config, shown: Config): KeptSecrets {
  const errors: FieldError[] = []
  const kept: string[] = []
  const config = mapConfig(sent, (value, key) => {
    const before = valueAt(stored, key)
    if (isSealed(value)) errors.push({ key, message: `Send the secret itself, or ${HIDDEN} to keep the stored one.` })
    else if (value !== HIDDEN && value.includes(HIDDEN) && value !== before)
      errors.push({
        key,
        message: `${HIDDEN} stands for a whole value. Leave it alone, or enter the whole value in its place.`,
      })
    else if (value !== HIDDEN) return value
    else if (before === null || shown[key] !== HIDDEN)
      errors.push({ key, message: 'No secret is stored for this key. Enter it.' })
    else if (isSealed(before)) errors.push({ key, message: 'The stored secret cannot be opened. Enter it again.' })
    else {
      kept.push(key)
      return before
    }
    return value
  })

  const refused = errors.map(({ key }) => key)
  return { config, kept, errors: [...errors, ...redirectedSecrets(kept, stored, config, refused)] }
}

/** An error for each of these secrets that `config` would hand to another plugin or address than `before` does. */
export function redirectedSecrets(
  keys: string[],
  before: Config,
  config: Config,
  ignoredKeys: string[] = [],
): FieldError[] {
  const changes = diffConfigs(before, config, ignoredKeys)
  const moved = changes.find(({ key, before, after }) => isAddress(key, before ?? '') || isAddress(key, after ?? ''))
  const swapped = pluginsNamedIn(config).filter(({ key }) => changes.some((change) => change.key === key))
  return keys.flatMap((key) => {
    const cause = swapped.find(({ prefix }) => key.startsWith(prefix))?.key ?? moved?.key
    return cause ? [{ key, message: `Enter this secret again, since ${cause} has changed.` }] : []
  })
}
