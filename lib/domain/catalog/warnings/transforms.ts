import { firstOfEachKey, type FieldError } from '@/lib/base/problem'
import { missingPredicates } from '@/lib/domain/catalog/chain'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { LEAVES_THE_VALUE, cannotSendFields } from '@/lib/domain/catalog/hazards/converters'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'

export const NEEDS_FIELDS = /^((InsertField|ReplaceField|MaskField|ExtractField|Flatten|HeaderFrom)\$Value|ValueToKey)$/

const nameAt = (config: Config, key: string): string => simpleName(config[key]?.trim() ?? '')

/** The `type` keys of the transforms that touch the value. */
export const valueSteps = (config: Config): string[] =>
  splitList(config.transforms)
    .map((alias) => `transforms.${alias}.type`)
    .filter((key) => !LEAVES_THE_VALUE.test(nameAt(config, key)))

/** Connect accepts a transform of fields in a sink that reads plain text or bytes, and fails at the first record. */
function warnPlainValue(config: Config): FieldError[] {
  const plain = /\b(String|ByteArray)Converter$/.test(config['value.converter']?.trim() ?? '')
  if (!plain || describeConfig(config).direction !== 'sink') return []
  const [key] = valueSteps(config)
  if (!key || !NEEDS_FIELDS.test(nameAt(config, key))) return []
  const message =
    'This transform needs a value with fields, but the sink reads plain text or bytes, so its task fails at the first record. Put HoistField before it, or set another value.converter.'
  return [{ key, message }]
}

const GIVES_FIELDS = /^(HoistField|InsertField|ReplaceField|MaskField|Flatten|HeaderFrom)\$Value$/
export const NO_FIELDS_SENT =
  'This sink sends only text or bytes, and fails on a value with fields. End the transforms with an ExtractField that picks a text, or reshape the records in their source.'

function warnUnsendable(config: Config): FieldError[] {
  const key = cannotSendFields(config) ? valueSteps(config).at(-1) : undefined
  return key && GIVES_FIELDS.test(nameAt(config, key)) ? [{ key, message: NO_FIELDS_SENT }] : []
}

function warnFilters(config: Config): FieldError[] {
  const message = 'A Filter with no predicate drops every record. Name a predicate that matches the records to drop.'
  return missingPredicates(config).map((key) => ({ key, message }))
}

export const warnTransforms = (config: Config): FieldError[] =>
  firstOfEachKey([...warnUnsendable(config), ...warnPlainValue(config), ...warnFilters(config)])
