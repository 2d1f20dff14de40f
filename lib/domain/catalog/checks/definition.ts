import type { FieldError } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import type { KeyDefinition } from '@/lib/domain/plugins/plugin'
import { referencesIn } from '@/lib/domain/secrets/references'

const BITS: Record<string, number> = { SHORT: 16, INT: 32, LONG: 64 }

/** Why a value does not parse as one of Connect's types, if it does not. */
export function typeProblem(type: string, value: string): string | undefined {
  const text = value.trim()
  const bits = BITS[type]
  if (referencesIn(value).length > 0) return undefined
  if (type === 'BOOLEAN' && !/^(true|false)$/i.test(text)) return 'Must be true or false.'
  if (type === 'DOUBLE' && (text === '' || Number.isNaN(Number(text)))) return 'Must be a number.'
  if (!bits) return undefined
  if (!/^[+-]?\d+$/.test(text)) return 'Must be a whole number.'
  if (BigInt.asIntN(bits, BigInt(text)) !== BigInt(text)) return `Must fit in ${bits} bits.`
}

/** What can be said of a config from its definition alone, while Connect cannot be asked. */
export function checkDefinition(config: Config, definition: KeyDefinition[], direction: string): FieldError[] {
  const errors = definition.flatMap(({ name: key, type, required }): FieldError[] => {
    const value = config[key]
    const message = value === undefined ? required && 'This is required.' : typeProblem(type, value)
    return message ? [{ key, message }] : []
  })
  if (direction === 'sink' && !config.topics?.trim() && !config['topics.regex']?.trim()) {
    errors.push({ key: 'topics', message: 'A sink needs topics or topics.regex.' })
  }
  return errors
}
