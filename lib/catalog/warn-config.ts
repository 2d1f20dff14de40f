import type { Config } from '@/lib/connector/config'
import type { FieldError } from '@/lib/connector/problem'
import { warnSlot, type NamedConfig } from './replication-slot'
import { warnReading } from './warn-reading'
import { warnTransforms } from './warn-transforms'

/** What works, but may not be what its author meant. `others` gives every connector but this one. */
export function warnConfig(config: Config, others: () => Iterable<NamedConfig>): FieldError[] {
  return [...warnReading(config), ...warnTransforms(config), ...warnSlot(config, others)]
}
