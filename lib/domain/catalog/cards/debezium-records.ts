import { AVRO_FORMATS } from '@/lib/domain/catalog/avro'
import type { CardField, Rule } from '@/lib/domain/catalog/card'
import { fixedWhen } from './common'
import { choiceField, textField } from './fields'
import { format } from './format'

/** Which records Debezium's sources write, where, and how. `DECIMALS` has to come after `FORMAT.field`. */

export const SNAPSHOT = choiceField('snapshot', 'Rows that exist already', {
  initial: 'initial',
  choices: [
    { value: 'initial', label: 'Copy them once, then follow changes' },
    { value: 'no_data', label: 'Skip them' },
    { value: 'initial_only', label: 'Copy them once, and stop' },
    { value: 'when_needed', label: 'Copy them whenever the position is lost' },
    { value: 'always', label: 'Copy them at every start' },
  ],
})

export const topicPrefix = (shape: string): CardField =>
  textField('topicPrefix', 'Topic prefix', {
    section: 'Write to',
    required: 'always',
    placeholder: 'payments.shop',
    help: `Each table gets the topic ${shape}. A new prefix starts the connector afresh.`,
    pattern: {
      regex: '^[A-Za-z0-9._-]*[A-Za-z0-9_-]$',
      message: 'Use letters, digits, dots, dashes and underscores, with no dot at the end.',
    },
  })

export const FORMAT = format('Write to')

/** With schemas, Debezium's default keeps decimals exact and typed. Without them, it would leave unreadable bytes. */
export const DECIMALS = choiceField('decimals', 'Write decimals as', {
  initial: 'string',
  when: { format: ['json', 'other'] },
  choices: [
    { value: 'string', label: 'Text' },
    { value: 'double', label: 'Numbers, which may round' },
    { value: 'precise', label: 'Bytes in base64' },
  ],
})

export const RECORD_RULES: Rule[] = [
  ...FORMAT.rules,
  { key: 'decimal.handling.mode', field: 'decimals' },
  // Avro's names hold only letters, digits and underscores. The last key lets the JDBC sink restore a column's own.
  ...fixedWhen(
    { format: AVRO_FORMATS },
    {
      'schema.name.adjustment.mode': 'avro',
      'field.name.adjustment.mode': 'avro',
      'column.propagate.source.type': '.*',
    },
  ),
]
