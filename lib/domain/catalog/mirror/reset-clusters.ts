import { fieldsOf, isFieldRule, type BoundCard } from '@/lib/domain/catalog/card'
import type { FormState } from '@/lib/domain/catalog/editing/form-state'

/** The draft without what belonged to a field's former value, such as the address of a Kafka cluster. */
function resetDependents(bound: BoundCard, draft: FormState, field: string): FormState {
  const rules = bound.binding.rules.filter(isFieldRule)
  const resets = rules.find((rule) => rule.field === field && rule.resets)?.resets
  if (!resets) return draft
  const pattern = new RegExp(resets)
  const cleared = rules.filter((rule) => rule.field !== field && pattern.test(rule.key)).map((rule) => [rule.field, ''])
  return {
    values: { ...draft.values, ...Object.fromEntries(cleared) },
    rows: draft.rows.filter(({ key }) => !pattern.test(key)),
  }
}

/**
 * Drops the keys of a Kafka cluster whose alias changes, and of any other that the server filled in: it keeps no hidden
 * credentials across a change of address, but fills them in again.
 */
export function resetClusters(
  bound: BoundCard,
  draft: FormState,
  changed: string,
  known: { alias: string; brokers: string[] }[],
): FormState {
  const wasFilled = (id: string): boolean => {
    const address = known.find(({ alias }) => alias === draft.values[id])?.brokers.join(',')
    const { values } = resetDependents(bound, draft, id)
    return Object.entries(draft.values).some(([other, value]) => value === address && values[other] === '')
  }
  return fieldsOf(bound)
    .filter(({ id, kind }) => kind === 'kafka-cluster' && (id === changed || wasFilled(id)))
    .reduce((rest, { id }) => resetDependents(bound, rest, id), draft)
}
