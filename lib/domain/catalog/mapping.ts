import { splitList, type Config } from '@/lib/domain/connector/config'
import { isReference } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { decodeValue, encodeValue } from './camel-values/encoding'
import { asCamel } from './camel/connector'
import {
  fieldsOf,
  holds,
  isFieldRule,
  isListRule,
  type BoundCard,
  type CardField,
  type ChoiceMatcher,
  type FieldRule,
  type Rule,
  type Values,
} from './card'

const opaque = (value: string): boolean => value === HIDDEN || isReference(value)

/** What the far end is to get for a field's value. */
export function deliveredValue({ prefix = '', encoding }: FieldRule, value: string): string {
  if (value === HIDDEN) return value
  if (encoding === 'url-scheme') return /^https:/i.test(value) ? 'https' : 'http'
  if (encoding === 'url-rest') return value.replace(/^https?:\/\//i, '')
  if (encoding !== 'base64' || opaque(value)) return prefix + value
  return btoa(Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join(''))
}

/** In the other kinds of field, spaces around a value are typing mistakes. */
export const isVerbatim = ({ kind }: CardField): boolean => ['secret', 'key-file', 'multiline'].includes(kind)

/** `soFar` is what earlier rules read into the same field. */
function decode({ prefix, encoding }: FieldRule, value: string, soFar: string): string {
  if (value === HIDDEN) return value
  if (encoding === 'url-scheme') return `${value}://`
  if (encoding === 'url-rest') return soFar + value
  if (prefix)
    return [prefix, `/${prefix}`].reduce(
      (rest, start) => (value.startsWith(start) ? value.slice(start.length) : rest),
      value,
    )
  if (encoding !== 'base64' || opaque(value)) return value
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(value), (character) => character.charCodeAt(0)))
  } catch {
    return value
  }
}

/** The rules that apply to these values. A field that is not asked for counts as empty. */
export function activeRules(bound: BoundCard, values: Values): Rule[] {
  const asked = fieldsOf(bound).filter((field) => holds(field.when, values))
  const given = Object.fromEntries(asked.map(({ id }) => [id, values[id] ?? '']))
  return bound.binding.rules.filter(
    (rule) => holds(rule.when, given) && (!isFieldRule(rule) || Object.hasOwn(given, rule.field)),
  )
}

export function initialValues(bound: BoundCard): Values {
  return Object.fromEntries(fieldsOf(bound).map(({ id, initial }) => [id, initial ?? '']))
}

/** The whole config that these values stand for. */
export function toConfig(bound: BoundCard, values: Values): Config {
  const verbatim = new Set(fieldsOf(bound).flatMap((field) => (isVerbatim(field) ? [field.id] : [])))
  const config = new Map([['connector.class', bound.binding.class]])
  for (const rule of activeRules(bound, values)) {
    if (isListRule(rule)) config.set(rule.key, [...splitList(config.get(rule.key)), ...rule.items].join(','))
    else if (!isFieldRule(rule)) config.set(rule.key, rule.value)
    else {
      const value = values[rule.field] ?? ''
      const delivered = deliveredValue(rule, verbatim.has(rule.field) ? value : value.trim())
      if (value.trim()) config.set(rule.key, encodeValue(rule.key, delivered))
    }
  }
  // A Camel source splits its topics at commas, and keeps the spaces.
  if (config.has('topics') && asCamel({ 'connector.class': bound.binding.class })?.direction === 'source')
    config.set('topics', splitList(config.get('topics')).join(','))
  return Object.fromEntries(config)
}

export const fits = ({ key, pattern = '\\S', config: exact = {} }: ChoiceMatcher, config: Config): boolean =>
  (!key || new RegExp(pattern).test(config[key] ?? '')) &&
  Object.entries(exact).every(([each, value]) => config[each] === value)

/** Fields are read in the card's order, so a field may depend only on earlier ones. */
export function toValues(bound: BoundCard, config: Config): Values {
  const values: Values = {}
  const rules = bound.binding.rules.filter(isFieldRule)
  for (const { id, when } of fieldsOf(bound)) {
    const asked = holds(when, values)
    const matcher = asked ? bound.binding.clues?.[id]?.find((each) => fits(each, config)) : undefined
    values[id] = matcher?.value ?? ''
    if (matcher || !asked) continue
    for (const rule of rules) {
      if (rule.field !== id || rule.copy || !holds(rule.when, values) || !Object.hasOwn(config, rule.key)) continue
      values[id] = decode(rule, decodeValue(rule.key, config[rule.key]!), values[id])
    }
  }
  return values
}
