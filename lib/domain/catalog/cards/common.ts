import type { CardField, Choice, FieldRule, FixedRule, When } from '@/lib/domain/catalog/card'
import { numberField, textField } from './fields'

export const STRING_CONVERTER = 'org.apache.kafka.connect.storage.StringConverter'
export const BYTES_CONVERTER = 'org.apache.kafka.connect.converters.ByteArrayConverter'
export const JSON_CONVERTER = 'org.apache.kafka.connect.json.JsonConverter'

export const fixed = (config: Record<string, string>, when?: When): FixedRule[] =>
  Object.entries(config).map(([key, value]) => ({ key, value, ...(when && { when }) }))

/** As `fixed`, with the condition first. */
export const fixedWhen = (when: When, config: Record<string, string>): FixedRule[] => fixed(config, when)

/** Rules for fields whose ids are the ends of their keys. */
export const under = (prefix: string, ...fields: string[]): FieldRule[] =>
  fields.map((field) => ({ key: prefix + field, field }))

export const converters = (value: string): FixedRule[] =>
  fixed({ 'key.converter': STRING_CONVERTER, 'value.converter': value })

/** The converters that leave a whole record as it is. */
export const AS_BYTES = {
  'key.converter': BYTES_CONVERTER,
  'value.converter': BYTES_CONVERTER,
  'header.converter': BYTES_CONVERTER,
}

const TOPIC = '[A-Za-z0-9._-]{1,249}'

export const TOPIC_TO_WRITE: CardField = {
  id: 'topics',
  label: 'Kafka topic',
  kind: 'topics',
  section: 'Write to',
  required: 'always',
  pattern: {
    regex: `^${TOPIC}(\\s*,\\s*${TOPIC})*$`,
    message: 'A topic name holds only letters, digits, dots, dashes and underscores.',
  },
}

export const TOPICS_TO_READ: CardField = {
  ...TOPIC_TO_WRITE,
  label: 'Kafka topics',
  section: 'Read from',
  help: 'Separate several with commas.',
}

export const SOURCE_TOPIC: FieldRule = { key: 'topics', field: 'topics' }
export const SINK_TOPICS: FieldRule = { ...SOURCE_TOPIC, orKeys: ['topics.regex'] }

export const TASKS = numberField('tasks', 'Tasks', {
  min: 1,
  placeholder: '1',
  help: 'Tasks share the partitions, so more tasks than partitions gain nothing.',
})

export const TASKS_RULE: FieldRule = { key: 'tasks.max', field: 'tasks' }

export const TRANSFORMS = 'org.apache.kafka.connect.transforms'

export const choices = (...values: string[]): Choice[] => values.map((value) => ({ value, label: value }))

export const inSection = (section: string, ...fields: CardField[]): CardField[] =>
  fields.map((field) => ({ ...field, section }))

/** Camel polls twice a second unless told otherwise, which soon meets a quota or a bill. */
export const interval = (id: string, initial = '60000'): CardField =>
  numberField(id, 'Interval in milliseconds', { min: 1, initial })

export const host = (id: string, placeholder: string): CardField =>
  textField(id, 'Host', {
    required: 'always',
    placeholder,
    pattern: {
      regex: '^([\\w.-]+|\\[[0-9A-Fa-f:.]+\\])$',
      message: 'Use a host name or address, without a scheme or port.',
    },
  })

export const port = (id: string, initial: string): CardField =>
  numberField(id, 'Port', {
    min: 1,
    initial,
    pattern: {
      regex: '^0*(\\d{1,4}|[1-5]\\d{4}|6[0-4]\\d{3}|65[0-4]\\d{2}|655[0-2]\\d|6553[0-5])$',
      message: 'Use 65535 or less.',
    },
  })
