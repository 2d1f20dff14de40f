import { isFieldRule, type BoundCard } from '@/lib/domain/catalog/card'
import { format } from '@/lib/domain/catalog/cards/format'

/** Sources that turn rows or documents into records with fields. Others may carry bytes, which a format would wrap. */
const WRITES_FIELDS = /^io\.debezium\.|\.JdbcSourceConnector$/
const REPLACED = ['key.converter', 'value.converter']
const FORMAT = format('Settings')

/** Gives the generated card of such a source the Format field, in place of its two choices of converter. */
export function withFormat(bound: BoundCard): BoundCard {
  const { card, binding } = bound
  if (card.origin !== 'generated' || card.direction !== 'source' || !WRITES_FIELDS.test(binding.class)) return bound
  const rules = binding.rules.filter((rule) => !(isFieldRule(rule) && REPLACED.includes(rule.field)))
  const formatted = { ...binding, rules: [...rules, ...FORMAT.rules], clues: { ...binding.clues, ...FORMAT.clues } }
  const fields = [...card.fields.filter(({ id }) => !REPLACED.includes(id)), FORMAT.field]
  return { card: { ...card, fields, bindings: [formatted] }, binding: formatted }
}
