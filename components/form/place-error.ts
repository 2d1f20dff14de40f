import type { FieldPath } from 'react-hook-form'
import { isFieldRule } from '@/lib/catalog/card'
import { activeRules } from '@/lib/catalog/mapping'
import { isShown, isSink, valuesOf, type Editing, type FormValues } from './editing'
import { fromRows, guidedErrorName, hasControl } from './guided-keys'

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
  const rule =
    editing.bound &&
    activeRules(editing.bound, values)
      .filter(isFieldRule)
      .find((each) => each.key === key)
  const index = editing.fields.findIndex((field) => field.id === rule?.field && isShown(field, values, admin))
  if (index >= 0) return `fields.${index}`
  return hasControl(fromRows(form.guided), key, isSink(editing)) ? `root.${guidedErrorName(key)}` : undefined
}
