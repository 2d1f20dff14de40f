import type { FixedRule, Rule } from '@/lib/domain/catalog/card'
import { fixed, TRANSFORMS } from './common'

/** How every Camel sink treats tombstones and failed writes. */

/** Camel would send a tombstone as an empty body, which fails most sinks. List it before any other transform. */
export const SKIP_TOMBSTONES: Rule[] = [
  { key: 'transforms', items: ['skipTombstones'] },
  { key: 'predicates', items: ['isTombstone'] },
  ...fixed({
    'transforms.skipTombstones.type': `${TRANSFORMS}.Filter`,
    'transforms.skipTombstones.predicate': 'isTombstone',
    'predicates.isTombstone.type': `${TRANSFORMS}.predicates.RecordIsTombstone`,
  }),
]

/**
 * Five more tries, a second apart, whatever the fault. Camel retries inside `put`, so a poll is kept small enough that
 * 20 refused records on their way to a dead-letter topic stay well inside `max.poll.interval.ms`. Past it, the consumer
 * would leave its group and get the same batch again without end.
 */
export const RETRIES: FixedRule[] = fixed({
  'camel.error.handler.max.redeliveries': '5',
  'consumer.override.max.poll.records': '20',
})

/**
 * Camel Kafka Connector 4 builds an error handler from its retry keys, but no route uses it until this makes it the
 * default. Version 0.11 needs no such key, and has no bean of that name.
 */
export const USE_ERROR_HANDLER: FixedRule = { key: 'camel.context.errorHandlerFactory', value: '#bean:ckcErrorHandler' }
