import type { Config } from '@/lib/domain/connector/config'
import type { CardField } from './card'
import { TOPIC_TO_WRITE } from './cards/common'
import { choiceField, numberField, switchField } from './cards/fields'

/** Connect's own keys for records that fail to convert or transform. Each field's id is its key. */

export const DEAD_LETTER_TOPIC = 'errors.deadletterqueue.topic.name'
const REPLICAS = 'errors.deadletterqueue.topic.replication.factor'
const HEADERS = 'errors.deadletterqueue.context.headers.enable'

export const ERROR_FIELDS: CardField[] = [
  choiceField('errors.tolerance', 'When a record fails', {
    help: 'If this is not set, the task stops at the first record that it cannot convert or transform.',
    choices: [
      { value: 'none', label: 'Stop the task', help: 'Nothing is lost, and nothing moves until someone acts.' },
      {
        value: 'all',
        label: 'Skip the record',
        help: 'A skipped record is lost, unless a dead-letter topic takes it.',
      },
    ],
  }),
  numberField('errors.retry.timeout', 'Retry for, in milliseconds', {
    min: -1,
    placeholder: '0',
    help: 'Only for faults that may pass. -1 retries for ever.',
  }),
  switchField('errors.log.enable', "Write failures to the worker's log"),
]

/** Only sinks have a dead-letter topic. */
export const DEAD_LETTER_FIELDS: CardField[] = [
  {
    id: DEAD_LETTER_TOPIC,
    label: 'Dead-letter topic',
    kind: 'topics',
    pattern: { regex: '^[A-Za-z0-9._-]{1,249}$', message: `Name one topic. ${TOPIC_TO_WRITE.pattern!.message}` },
    help: 'Failed records are copied here. The task goes on only if it skips them.',
  },
  numberField(REPLICAS, 'Its replication factor', {
    min: -1,
    placeholder: '3',
    help: "Used if Kafka Connect has to create the topic. -1 takes the brokers' default.",
  }),
  switchField(HEADERS, 'Add the cause as headers'),
]

/** Connect's default of three replicas fails the task on a smaller cluster, so a new topic starts with the brokers' own. */
const COMPANIONS: Config = { [REPLICAS]: '-1', [HEADERS]: 'true' }

export const skipsErrors = (config: Config): boolean => config['errors.tolerance']?.trim().toLowerCase() === 'all'
export const hasErrorHeaders = (config: Config): boolean => config[HEADERS]?.trim().toLowerCase() === 'true'
export const withErrorHeaders = (config: Config): Config => ({ ...config, [HEADERS]: 'true' })

export function withDeadLetterTopic(config: Config, topic: string): Config {
  const { [DEAD_LETTER_TOPIC]: former, ...rest } = config
  if (topic) return { ...(!former && COMPANIONS), ...rest, [DEAD_LETTER_TOPIC]: topic }
  return Object.fromEntries(Object.entries(rest).filter(([key, value]) => COMPANIONS[key] !== value))
}
