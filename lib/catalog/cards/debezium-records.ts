import { AVRO_FORMATS } from '@/lib/catalog/avro'
import type { CardField, Rule } from '@/lib/catalog/card'
import { fixed } from './common'
import { format } from './format'

/** How Debezium's sources write their records. `DECIMALS` has to come after `FORMAT.field`. */

export const FORMAT = format('Write to')

/** With schemas, Debezium's default keeps decimals exact and typed. Without them, it would leave unreadable bytes. */
export const DECIMALS: CardField = {
  id: 'decimals',
  label: 'Write decimals as',
  kind: 'choice',
  initial: 'string',
  when: { format: ['json', 'other'] },
  choices: [
    { value: 'string', label: 'Text' },
    { value: 'double', label: 'Numbers, which may round' },
    { value: 'precise', label: 'Bytes in base64' },
  ],
}

export const RECORD_RULES: Rule[] = [
  ...FORMAT.rules,
  { key: 'decimal.handling.mode', field: 'decimals' },
  // Avro's names hold only letters, digits and underscores. The last key lets the JDBC sink restore a column's own.
  ...fixed(
    {
      'schema.name.adjustment.mode': 'avro',
      'field.name.adjustment.mode': 'avro',
      'column.propagate.source.type': '.*',
    },
    { format: AVRO_FORMATS },
  ),
]
