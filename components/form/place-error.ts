import type { FieldPath } from 'react-hook-form'
import { isFieldRule } from '@/lib/catalog/card'
import { activeRules } from '@/lib/catalog/mapping'
import { isShown, valuesOf, type Editing, type FormValues } from './editing'

/** The control that shows a key, if there is one. */
export function placeError(
  editing: Editing,
  form: FormValues,
  admin: boolean,
  key: string,
): FieldPath<FormValues> | undefined {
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
  return index >= 0 ? `fields.${index}` : undefined
}
