import { connectorClass, type Config } from '@/lib/connector/config'
import { simpleName } from '@/lib/connector/plugin'
import type { FieldError } from '@/lib/connector/problem'

const DELETES = 'Whatever the connector reads is deleted at the source, for every other reader too.'
const MARKS = 'Each message that the connector reads is marked as read in the mailbox.'

const EFFECTS = new Map([
  ['deleteAfterRead', DELETES],
  ['markAsRead', MARKS],
  ['delete', DELETES],
])

/** The Kamelets that change what they read unless told not to. */
const ON_BY_DEFAULT = {
  'aws-s3-event-based-source': 'deleteAfterRead',
  'aws-s3-source': 'deleteAfterRead',
  'aws-sqs-source': 'deleteAfterRead',
  'ceph-source': 'deleteAfterRead',
  'google-storage-source': 'deleteAfterRead',
  'ibm-cos-source': 'deleteAfterRead',
  'minio-source': 'deleteAfterRead',
  'google-mail-source': 'markAsRead',
}

/** Sources whose server gives each message to one reader only, as a queue does. */
const SHARES_WORK = /sqs|pubsub|jms|amqp|rabbitmq|servicebus|storage-?queue|eventhubs|event-?based|kafka|pulsar/i

function warnEffects(config: Config, system: string): FieldError[] {
  const given = Object.entries(config).flatMap(([key, value]) => {
    const message = key.startsWith('camel.') && EFFECTS.get(key.slice(key.lastIndexOf('.') + 1))
    return message && /^true$/i.test(value.trim()) ? [{ key, message }] : []
  })
  const defaulted = Object.entries(ON_BY_DEFAULT).flatMap(([kamelet, option]) => {
    const key = `camel.kamelet.${kamelet}.${option}`
    if (kamelet.replaceAll('-', '') !== system || config[key]?.trim()) return []
    return [{ key, message: `This is on unless you set it to false. ${EFFECTS.get(option)}` }]
  })
  return [...given, ...defaulted]
}

function warnTasks(config: Config, system: string): FieldError[] {
  if (!(Number(config['tasks.max']) > 1) || SHARES_WORK.test(system)) return []
  const message = 'Each task reads the whole source by itself, so records are written once per task. Use one task.'
  return [{ key: 'tasks.max', message }]
}

/** The surprises of Camel's sources. */
export function warnReading(config: Config): FieldError[] {
  const match = /^Camel(\w*)Source(Connector)?$/.exec(simpleName(connectorClass(config)))
  if (!match) return []
  const generic = config['camel.source.url']?.split(':')[0] || config['camel.source.component']
  const system = (match[1] || generic || '').toLowerCase()
  return [...warnEffects(config, system), ...warnTasks(config, system)]
}
