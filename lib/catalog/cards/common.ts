import type { CardField, FieldRule, FixedRule, When } from '@/lib/catalog/card'

export const STRING_CONVERTER = 'org.apache.kafka.connect.storage.StringConverter'
export const BYTES_CONVERTER = 'org.apache.kafka.connect.converters.ByteArrayConverter'
export const JSON_CONVERTER = 'org.apache.kafka.connect.json.JsonConverter'

export const fixed = (config: Record<string, string>, when?: When): FixedRule[] =>
  Object.entries(config).map(([key, value]) => ({ key, value, ...(when && { when }) }))

/** Rules for fields whose ids are the ends of their keys. */
export const under = (prefix: string, ...fields: string[]): FieldRule[] =>
  fields.map((field) => ({ key: prefix + field, field }))

export const converters = (value: string): FixedRule[] =>
  fixed({ 'key.converter': STRING_CONVERTER, 'value.converter': value })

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

export const TASKS: CardField = {
  id: 'tasks',
  label: 'Tasks',
  kind: 'number',
  min: 1,
  placeholder: '1',
  help: 'Tasks share the partitions, so more tasks than partitions gain nothing.',
}

export const TASKS_RULE: FieldRule = { key: 'tasks.max', field: 'tasks' }
