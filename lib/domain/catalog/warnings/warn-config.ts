import type { FieldError } from '@/lib/base/problem'
import { warnRegion } from '@/lib/domain/catalog/checks/aws'
import { warnTables } from '@/lib/domain/catalog/checks/jdbc-tables'
import { warnDeadLetterReaders } from '@/lib/domain/catalog/dead-letter-topic'
import type { Config } from '@/lib/domain/connector/config'
import { warnReading } from './camel-reading'
import { warnCheckpoints } from './checkpoints'
import { warnGroup } from './consumer-group'
import { warnHistoryTopic, warnServerId } from './debezium'
import { warnSlot, type NamedConfig } from './replication-slot'
import { warnTransforms } from './transforms'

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
    ...warnDeadLetterReaders(config, neighbours),
  ]
}
