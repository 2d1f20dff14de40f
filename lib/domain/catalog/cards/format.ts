import type { CardField, Choice, ChoiceMatcher, FixedRule } from '@/lib/domain/catalog/card'
import type { Config } from '@/lib/domain/connector/config'
import { fixed, JSON_CONVERTER } from './common'
import { choiceField } from './fields'

/** The Format field, for connectors whose records have fields. A cluster adds Avro to it: see `avro.ts`. */

export const CONVERTER_KEY = '^(key|value)\\.converter(\\.|$)'

/** The config of one converter for both keys and values. */
export const bothConverters = (className: string, options: Config): Config =>
  Object.fromEntries(
    ['key.converter', 'value.converter'].flatMap((key) => [
      [key, className],
      ...Object.entries(options).map(([option, value]) => [`${key}.${option}`, value]),
    ]),
  )

const CHOICES = {
  'json-schemas': {
    value: 'json-schemas',
    label: 'JSON with schemas',
    help: 'Each record carries its types, which the JDBC sink needs.',
  },
  json: { value: 'json', label: 'JSON without schemas', help: 'Smaller, but the JDBC sink cannot read it.' },
} satisfies Record<string, Choice>

export type JsonFormat = keyof typeof CHOICES

const OTHER: Choice = {
  value: 'other',
  label: 'Other converters',
  help: 'Set key.converter and value.converter under "Other keys". Without them, the worker\'s own apply.',
}

const json = (format: JsonFormat, options: Config = {}): Config =>
  bothConverters(JSON_CONVERTER, { 'schemas.enable': String(format === 'json-schemas'), ...options })

export interface FormatParts {
  field: CardField
  rules: FixedRule[]
  /** To spread into the binding's clues. */
  clues: { format: ChoiceMatcher[] }
}

/** The field with these formats, of which a new connector starts with the first. */
export function format(section: string, formats: JsonFormat[] = ['json-schemas', 'json']): FormatParts {
  return {
    field: choiceField('format', 'Format', {
      section,
      required: 'form',
      initial: formats[0],
      choices: [...formats.map((each) => CHOICES[each]), OTHER],
      resets: CONVERTER_KEY,
    }),
    // Left to itself, the converter turns a NULL into its column's default.
    rules: formats.flatMap((each) => fixed(json(each, { 'replace.null.with.default': 'false' }), { format: [each] })),
    clues: { format: [...formats.map((value) => ({ value, config: json(value) })), { value: OTHER.value }] },
  }
}
