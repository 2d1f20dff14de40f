import { holdsSql } from '@/lib/domain/catalog/camel-values/positions'
import type { Kamelet } from '@/lib/domain/catalog/camel/kamelets'
import {
  AFTER_EACH_ROW,
  DELIVERY,
  deliveryClues,
  EXACT_DECIMALS,
  ISO_DATES,
} from '@/lib/domain/catalog/cards/sql-kamelets'
import type { KameletForm } from './kamelet-form'

/** Gives the form of a Kamelet that runs SQL what the PostgreSQL cards have. */
export function withSql(form: KameletForm, { name, direction }: Kamelet): KameletForm {
  const [query, afterEachRow] = [`camel.kamelet.${name}.query`, `camel.kamelet.${name}.consumedQuery`]
  if (!holdsSql(query)) return form
  const statement = form.fields.find(({ id }) => id === afterEachRow)
  const place = { section: 'Settings', group: undefined }
  const asked = statement
    ? [
        { ...DELIVERY, ...place },
        { ...statement, ...AFTER_EACH_ROW, ...place },
      ]
    : []
  return {
    ...form,
    // A browser joins the lines that are pasted into a one-line field, comments and all.
    fields: form.fields.flatMap((field) =>
      field.id === query ? [{ ...field, kind: 'multiline' as const }, ...asked] : field === statement ? [] : [field],
    ),
    rules: [...form.rules, direction === 'sink' ? EXACT_DECIMALS : ISO_DATES],
    ...(statement && { clues: deliveryClues(afterEachRow) }),
  }
}
