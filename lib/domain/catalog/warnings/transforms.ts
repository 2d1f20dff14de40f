import type { FieldError } from '@/lib/base/problem'
import { missingPredicates } from '@/lib/domain/catalog/chain'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { LEAVES_THE_VALUE } from '@/lib/domain/catalog/hazards/converters'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'

export const NEEDS_FIELDS = /^((InsertField|ReplaceField|MaskField|ExtractField|Flatten|HeaderFrom)\$Value|ValueToKey)$/

/** Connect accepts a transform of fields in a sink that reads plain text or bytes, and fails at the first record. */
function warnPlainValue(config: Config): FieldError[] {
  const plain = /\b(String|ByteArray)Converter$/.test(config['value.converter']?.trim() ?? '')
  if (!plain || describeConfig(config).direction !== 'sink') return []
  const nameAt = (key: string): string => simpleName(config[key]?.trim() ?? '')
  const key = splitList(config.transforms)
    .map((alias) => `transforms.${alias}.type`)
    .find((each) => !LEAVES_THE_VALUE.test(nameAt(each)))
  if (!key || !NEEDS_FIELDS.test(nameAt(key))) return []
  const message =
    'This transform needs a value with fields, but the sink reads plain text or bytes, so its task fails at the first record. Put HoistField before it, or set another value.converter.'
  return [{ key, message }]
}

function warnFilters(config: Config): FieldError[] {
  const message = 'A Filter with no predicate drops every record. Name a predicate that matches the records to drop.'
  return missingPredicates(config).map((key) => ({ key, message }))
}

export const warnTransforms = (config: Config): FieldError[] => [...warnPlainValue(config), ...warnFilters(config)]
