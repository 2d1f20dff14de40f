import { CONVERTER_KEY } from '@/lib/domain/catalog/cards/format'
import { converterFix, type TopicFormats } from '@/lib/domain/catalog/converters/choose'
import { toFormState, type KeyValue } from '@/lib/domain/catalog/editing/form-state'
import { applyFix } from '@/lib/domain/connector/hazard'
import type { RecordPart } from '@/lib/domain/payloads/payload'
import { configOf, type Editing, type FormValues } from './editing'

const CONVERTER = new RegExp(CONVERTER_KEY)
const FORMAT_FIELD = 'format'

type Values = Pick<FormValues, 'fields' | 'guided' | 'rows'>

/** All that the form's controls say of one converter, as text to compare. */
export function converterControls({ fields }: Editing, values: Values, part: RecordPart): string {
  const owns = (key: string): boolean => key === FORMAT_FIELD || key.startsWith(`${part}.converter`)
  const filled = fields.map(({ id }, index) => ({ key: id, value: values.fields[index] })).filter(({ value }) => value)
  // A row counts before it has a value, since its key is typed first.
  return JSON.stringify(
    [...filled, ...values.rows]
      .filter(({ key }) => owns(key))
      .map(({ key, value }) => [key, value])
      .sort(),
  )
}

/** The choices that drop the converters' keys when they change, and are no choice of a converter themselves. */
export const resettingChoices = ({ fields }: Editing, values: Values): string =>
  values.fields
    .filter((_, index) => fields[index]?.resets === CONVERTER_KEY && fields[index].id !== FORMAT_FIELD)
    .join()

/**
 * The form's values with the right converters for these parts, or undefined if they have them. Every other control
 * keeps its text, since the user may be typing in it.
 */
export function withConverters(
  editing: Editing,
  values: Values,
  parts: RecordPart[],
  formats: TopicFormats,
): Pick<Values, 'fields' | 'rows'> | undefined {
  const before = configOf(editing, values)
  const after = parts.reduce((config, part) => {
    const key = `${part}.converter`
    // A choice that the user has yet to make may bring the converter, as for SQS's body.
    const awaited = !before[key] && editing.bound?.binding.rules.some((rule) => rule.key === key && rule.when)
    const fix = awaited ? undefined : converterFix(before, part, formats)
    return fix ? applyFix(config, key, fix) : config
  }, before)
  if (after === before) return undefined
  const state = toFormState(editing.bound, after)
  const isConverter = ({ key }: KeyValue): boolean => CONVERTER.test(key)
  const offered = (id: string): boolean => id === FORMAT_FIELD || CONVERTER.test(id)
  return {
    // A field that is not asked for reads as empty, and keeps what it had.
    fields: editing.fields.map(({ id }, index) => (offered(id) && state.values[id]) || (values.fields[index] ?? '')),
    rows: [...values.rows.filter((row) => !isConverter(row)), ...state.rows.filter(isConverter)],
  }
}
