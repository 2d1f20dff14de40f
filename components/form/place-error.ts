import type { FieldPath } from 'react-hook-form'
import { isFieldRule, type FieldRule } from '@/lib/domain/catalog/card'
import { activeRules } from '@/lib/domain/catalog/mapping'
import { isShown, isSink, valuesOf, type Editing, type FormValues } from './editing'
import { fromRows, guidedErrorName, hasControl } from './guided-keys'

/** The keys whose errors and warnings belong at a rule's field, such as `topics.regex` beside `topics`, unless a row holds them. */
export const keysAt = ({ key, orKeys = [] }: FieldRule, rows: FormValues['rows']): string[] => [
  key,
  ...orKeys.filter((each) => !rows.some((row) => row.key === each)),
]

/** The keys that changed, and those that their fields stand for: what was found of any of them is out of date. */
export function outdatedKeys({ bound }: Editing, changed: string[]): string[] {
  const rules = bound?.binding.rules.filter(isFieldRule) ?? []
  return [...changed, ...rules.flatMap(({ key, orKeys = [] }) => (changed.includes(key) ? orKeys : []))]
}

/** The control that shows a key, if there is one. */
export function placeError(
  editing: Editing,
  form: FormValues,
  admin: boolean,
  key: string,
): FieldPath<FormValues> | `root.${string}` | undefined {
  if (key === 'name' || key === 'team') return key
  const row = form.rows.findIndex((each) => each.key === key)
  if (row >= 0) return `rows.${row}.value`
  const values = valuesOf(editing, form.fields)
  const rules = editing.bound ? activeRules(editing.bound, values).filter(isFieldRule) : []
  const rule = rules.find((each) => keysAt(each, form.rows).includes(key))
  const index = editing.fields.findIndex((field) => field.id === rule?.field && isShown(field, values, admin))
  if (index >= 0) return `fields.${index}`
  return hasControl(fromRows(form.guided), key, isSink(editing)) ? `root.${guidedErrorName(key)}` : undefined
}
