import type { Config } from '@/lib/connector/config'
import type { FieldError } from '@/lib/connector/problem'
import { warnRegion } from './check-aws'
import { warnTables } from './jdbc-tables'
import { warnSlot, type NamedConfig } from './replication-slot'
import { warnCheckpoints } from './warn-checkpoints'
import { warnHistoryTopic, warnServerId } from './warn-debezium'
import { warnGroup } from './warn-group'
import { warnReading } from './warn-reading'
import { warnTransforms } from './warn-transforms'

/**
 * What works, but may not be what its author meant. `others` gives every connector but this one, and
 * `neighbours` those of them that are on its Connect cluster.
 */
export function warnConfig(config: Config, others: () => Iterable<NamedConfig>, neighbours = others): FieldError[] {
  return [
    ...warnReading(config),
    ...warnTransforms(config),
    ...warnRegion(config),
    ...warnSlot(config, others),
    ...warnServerId(config, others),
    ...warnHistoryTopic(config, neighbours),
    ...warnTables(config, others),
    ...warnCheckpoints(config, others),
    ...warnGroup(config, neighbours),
  ]
}
