import type { Binding, CardField, FixedRule } from '@/lib/domain/catalog/card'
import { choiceField } from './fields'

/** What the Kamelets that run SQL share, on curated and generated cards. They all read and write JSON with Jackson. */

/** Without it, a record's decimals pass through a double. */
export const EXACT_DECIMALS: FixedRule = {
  key: 'camel.dataformat.jackson.enableFeatures',
  value: 'USE_BIG_DECIMAL_FOR_FLOATS',
}

/** Without it, a date is written as the milliseconds of its midnight in the worker's time zone. */
export const ISO_DATES: FixedRule = {
  key: 'camel.dataformat.jackson.disableFeatures',
  value: 'WRITE_DATES_AS_TIMESTAMPS',
}

/** A source keeps no position, so no default is safe. */
export const DELIVERY = choiceField('delivery', 'Rows that were read', {
  required: 'form',
  help: 'Neither choice is safe: one repeats rows, and the other can lose them. A Debezium source does neither, and is recommended.',
  choices: [
    {
      value: 'repeat',
      label: 'Write them again at every poll',
      help: 'Every poll writes the whole result to Kafka, changed or not. To get each change once, use a Debezium source.',
    },
    {
      value: 'at-most-once',
      label: 'Mark or delete them, and risk losing some',
      help: 'At most once: your statement runs before Kafka has the row, so a failure or restart can lose up to about 1,000 rows. A Debezium source loses none.',
    },
  ],
})

export const AFTER_EACH_ROW: Omit<CardField, 'id'> = {
  label: 'After each row',
  kind: 'multiline',
  required: 'form',
  when: { delivery: ['at-most-once'] },
  help: 'One line, in which :#name stands for that column of the row. It has to take the row out of the query.',
}

export const deliveryClues = (key: string): Binding['clues'] => ({
  delivery: [{ value: 'at-most-once', key }, { value: 'repeat' }],
})
