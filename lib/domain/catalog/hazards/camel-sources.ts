import { holdsSql } from '@/lib/domain/catalog/camel-values/positions'
import { optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { changingSwitch, effectOfReading } from '@/lib/domain/catalog/camel/reading'
import { WAIT_FOR_KAFKA } from '@/lib/domain/catalog/cards/camel-classes'
import { BYTES_CONVERTER, STRING_CONVERTER } from '@/lib/domain/catalog/cards/common'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { leavesValueAlone, systemsWith, usesConverter } from './converters'

const WAITS_FOR_KAFKA = WAIT_FOR_KAFKA.key
const STREAM_CACHING = 'camel.main.streamCachingEnabled'

const GIVES_TEXT = systemsWith('source', STRING_CONVERTER)
const CACHES_BODY = /^(http|httpsecured|salesforce|postgresql|awss3|googlestorage)$/
/** Sources whose server gives each message to one reader only, as a queue does. */
const SHARES_WORK = /sqs|pubsub|jms|amqp|rabbitmq|servicebus|storagequeue|eventhubs|eventbased|kafka|pulsar/
const REREADS = /^(awss3|awssqs|googlestorage|minio|ceph|ibmcos)$/

function wrongConverter({ config, system, kamelet }: CamelConnector): Hazard | undefined {
  if (!kamelet || !leavesValueAlone(config)) return undefined
  const [key, bytes] = ['value.converter', usesConverter(config, 'ByteArray')]
  if (GIVES_TEXT.has(system) && bytes) {
    const message = 'This source gives text, so the task fails at the first item, which may be deleted by then.'
    return { key, message, fix: { label: 'Write records as text', value: STRING_CONVERTER } }
  }
  if (!CACHES_BODY.test(system) || config[STREAM_CACHING]?.trim() === 'false') return undefined
  if (!bytes && !usesConverter(config, 'String')) return undefined
  return {
    key,
    message: `Camel hands over its cache in place of the content, so ${bytes ? 'the task fails' : 'a record holds only a name such as InputStreamCache@4ccf7937'}.`,
    fix: { label: 'Write the content', value: BYTES_CONVERTER, also: { [STREAM_CACHING]: 'false' } },
  }
}

function earlyDelete(camel: CamelConnector): Hazard | undefined {
  const changes = changingSwitch(camel) || camel.system === 'googlepubsub'
  if (!camel.kamelet || !changes || /^true$/i.test(camel.config[WAITS_FOR_KAFKA]?.trim() ?? '')) return undefined
  return {
    key: WAITS_FOR_KAFKA,
    message: `The connector ${effectOfReading(camel.config)} each item before Kafka has its record, so a failure or restart can lose it. The cure also needs camel-management in the plugin's folder, which Patchbay cannot see: ask your platform team.`,
    fix: { label: 'Wait for Kafka first', value: 'true' },
  }
}

/**
 * A harm with no safe cure, which earlier cards chose without asking. Today's cards ask, and always write the key that
 * waits for Kafka, which is harmless here. So that key tells a knowing choice from an inherited one.
 */
export function toAccept({ config, kamelet }: CamelConnector, key: string, message: string): Hazard {
  if (!kamelet || config[WAITS_FOR_KAFKA]?.trim()) return { key, message, deliberate: true }
  return { key, message, fix: { label: 'Accept this risk', value: config[key]!, also: { [WAITS_FOR_KAFKA]: 'true' } } }
}

function earlyStatement(camel: CamelConnector): Hazard | undefined {
  const [key] = optionOf(camel, 'consumedQuery') ?? []
  const message =
    'This statement runs before Kafka has the record, so a failure or restart can lose rows. No setting prevents that: a Debezium source loses none.'
  return camel.kamelet && key ? toAccept(camel, key, message) : undefined
}

function repeatedRows(camel: CamelConnector): Hazard | undefined {
  const [key] = optionOf(camel, 'query') ?? []
  if (!camel.kamelet || !key || !holdsSql(key) || optionOf(camel, 'consumedQuery')) return undefined
  const message =
    'The connector keeps no position, so every poll writes all that this query finds. A Debezium source writes each change once.'
  return toAccept(camel, key, message)
}

/** The cure deletes or moves the user's data, so it is not offered as a one-click fix. */
function rereading(camel: CamelConnector): Hazard | undefined {
  const [key] = optionOf(camel, 'deleteAfterRead') ?? []
  if (!key || !REREADS.test(camel.system) || changingSwitch(camel)) return undefined
  const message =
    'The connector keeps no position, so it writes every item that stays to Kafka again and again. Edit it to choose what happens after reading.'
  return toAccept(camel, key, message)
}

function severalTasks({ config, system }: CamelConnector): Hazard | undefined {
  if (!(Number(config['tasks.max']) > 1) || SHARES_WORK.test(system)) return undefined
  const message = 'Each task reads the whole source by itself, so records are written once per task.'
  return { key: 'tasks.max', message, fix: { label: 'Use one task', value: '1' } }
}

const CHECKS = [wrongConverter, earlyDelete, earlyStatement, repeatedRows, rereading, severalTasks]

export const camelSourceHazards = (camel: CamelConnector): Hazard[] =>
  camel.direction === 'source' ? CHECKS.flatMap((find) => find(camel) ?? []) : []
