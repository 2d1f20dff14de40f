import { z } from 'zod'
import { holds } from '@/lib/domain/catalog/card'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { fieldKeys } from '@/lib/domain/catalog/editing/form-state'
import { newNameProblem } from '@/lib/domain/connector/names'
import type { CheckStore } from './check-store'
import { isShown, valuesOf, type Editing, type FormValues } from './editing'

const rowsShape = z.array(z.object({ key: z.string(), value: z.string() }))
const shape = z.object({
  name: z.string(),
  team: z.string(),
  fields: z.array(z.string()),
  guided: rowsShape,
  rows: rowsShape,
  markedSecret: z.array(z.string()),
})

/** In a stored config it checks only what the user has changed, so that any config can be saved as it is. */
export function formSchema(editing: Editing, admin: boolean, checks: CheckStore): z.ZodType<FormValues, FormValues> {
  const { stored, bound, fields, opened } = editing
  return shape.superRefine((form, context) => {
    const report = (message: string | undefined, ...path: (string | number)[]): void => {
      if (message) context.addIssue({ code: 'custom', message, path })
    }
    if (!stored) report(newNameProblem(form.name), 'name')
    if (!stored && !admin && !form.team) report('Choose the team that will own it.', 'team')

    const values = valuesOf(editing, form.fields)
    const taken = bound ? fieldKeys(bound, values) : new Map<string, string>()
    const hidden = new Set(checks.get().hints.flatMap(({ key, visible }) => (visible ? [] : taken.get(key))))
    fields.forEach((field, index) => {
      const untouched = stored && values[field.id] === opened.values[field.id] && holds(field.when, opened.values)
      if (!untouched && !hidden.has(field.id) && isShown(field, values, admin))
        report(checkField(field, values[field.id]!, bound?.binding), 'fields', index)
    })

    const known = new Set(opened.rows.map(({ key }) => key))
    const seen = new Set<string>()
    const keyProblem = (key: string): string | undefined => {
      const field = fields.find(({ id }) => id === taken.get(key))
      if (field) return `The field "${field.label}" sets this key. Remove this row.`
      if (form.guided.some((row) => row.key === key)) return 'A field above sets this key. Remove this row.'
      if (seen.has(key)) return 'This key is there twice.'
      if (known.has(key)) return undefined
      if (key === 'name') return 'The field "Name" sets this key. Remove this row.'
      if (key === '') return 'Give this value a key.'
      if (key !== key.trim()) return 'Remove the spaces around the key.'
    }
    form.rows.forEach(({ key, value }, index) => {
      if (!key && !value) return
      report(keyProblem(key), 'rows', index, 'key')
      seen.add(key)
    })
  })
}
