import type { FixedRule } from '@/lib/catalog/card'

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
