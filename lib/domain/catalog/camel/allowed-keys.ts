import { fieldsOf, isFieldRule, isListRule, type BoundCard, type CardField, type Rule } from '@/lib/domain/catalog/card'

/** Whether only an admin's field, or an admin's choice, can bring a rule about. */
function isForAdmins(rule: Rule, fields: CardField[]): boolean {
  return fields.some(({ id, adminOnly, choices = [] }) => {
    const wanted = rule.when?.[id]
    if (adminOnly && (wanted === 'set' || (isFieldRule(rule) && rule.field === id))) return true
    return Array.isArray(wanted) && wanted.every((value) => choices.find((each) => each.value === value)?.adminOnly)
  })
}

/** The `camel.*` keys that a binding allows, each with its allowed values, or null for any. */
export function allowedCamelKeys(bound: BoundCard): Map<string, string[] | null> {
  const fields = fieldsOf(bound)
  const choices = new Map(fields.map(({ id, choices }) => [id, choices?.filter((choice) => !choice.adminOnly)]))
  const allowed = new Map<string, string[] | null>()
  for (const rule of bound.binding.rules) {
    if (!rule.key.startsWith('camel.') || isListRule(rule) || isForAdmins(rule, fields)) continue
    const own = isFieldRule(rule) ? choices.get(rule.field)?.map(({ value }) => value) : [rule.value]
    const values = bound.binding.identity?.[rule.key] ?? own
    const earlier = allowed.get(rule.key)
    allowed.set(rule.key, values && earlier !== null ? [...new Set([...(earlier ?? []), ...values])] : null)
  }
  return allowed
}
