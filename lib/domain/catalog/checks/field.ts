import { z } from 'zod'
import { tryJson } from '@/lib/base/json'
import { refusalOf } from '@/lib/domain/catalog/camel-values/encoding'
import { keepsQueryInUrl, queryProblem } from '@/lib/domain/catalog/camel-values/url-query'
import { isFieldRule, type Binding, type CardField } from '@/lib/domain/catalog/card'
import { deliveredValue, isVerbatim } from '@/lib/domain/catalog/mapping'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { isReference } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

const keyFileSchema = z.object({
  type: z.literal('service_account'),
  client_email: z.string(),
  private_key: z.string(),
})

/** The account that a Google key file belongs to, if the text is one. */
export const serviceAccountOf = (text: string): string | undefined =>
  keyFileSchema.safeParse(tryJson(text)).data?.client_email

function checkKind({ kind, required, min, pattern, noReference }: CardField, text: string): string | undefined {
  const value = text.trim()
  if (value === '')
    return required && (kind === 'choice' || kind === 'kafka-cluster' ? 'Choose one.' : 'This is required.')
  if (value === HIDDEN) return undefined
  if (isReference(value)) return noReference
  if (kind === 'number' && !/^-?\d{1,19}$/.test(value)) return 'Use a whole number.'
  if (min !== undefined && Number(value) < min) return `Use ${min} or more.`
  if (kind === 'key-file' && !serviceAccountOf(value))
    return "This is not a service account's key. Create one of type JSON in Google Cloud."
  if (!pattern) return undefined
  const fits = pattern.declared ? readRegex(pattern.regex)?.matches(value) : new RegExp(pattern.regex).test(value)
  return fits ? undefined : pattern.message
}

/** What is wrong with a field's value, if anything. Its binding tells which way the value has to take through Camel. */
export function checkField(field: CardField, text: string, binding?: Binding): string | undefined {
  const problem = checkKind(field, text)
  if (problem || text.trim() === '' || text === HIDDEN) return problem
  const typed = isVerbatim(field) ? text : text.trim()
  const rules = binding?.rules.filter(isFieldRule).filter((rule) => rule.field === field.id) ?? []
  const refusal = rules.map((rule) => refusalOf(rule.key, deliveredValue(rule, typed))).find(Boolean)
  if (refusal) return `${refusal.cause} ${refusal.cure}`
  return rules.some(({ key }) => keepsQueryInUrl(key)) ? queryProblem(typed) : undefined
}
