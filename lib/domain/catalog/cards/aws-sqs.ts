import type { Binding, Card, Rule, When } from '@/lib/domain/catalog/card'
import { AWS_FIELDS, AWS_PART, REGION } from './aws-login'
import { kameletSink, kameletSource } from './camel-classes'
import {
  BYTES_CONVERTER,
  fixed,
  fixedWhen,
  inSection,
  interval,
  STRING_CONVERTER,
  TASKS,
  TOPIC_TO_WRITE,
  TOPICS_TO_READ,
  TRANSFORMS,
} from './common'
import { choiceField, numberField, textField } from './fields'

const QUEUE = textField('queueNameOrArn', 'Queue', {
  required: 'always',
  placeholder: 'orders',
  help: 'Its name or ARN, not its URL.',
  pattern: {
    regex: '^(arn:[\\w-]+:sqs:[\\w-]+:\\d+:)?[\\w-]{1,80}(\\.fifo)?$',
    message: "Use the queue's ARN or its name, which holds only letters, digits, dashes and underscores.",
  },
})

/** SQS carries text, where Camel's other connectors carry bytes. */
const withValueRules = (binding: Binding, rules: Rule[]): Binding => ({
  ...binding,
  rules: [...binding.rules.filter(({ key }) => key !== 'value.converter'), ...rules],
})

/** There is no default: a kept message floods the topic, and deleting is safe only with a JAR that Connect cannot list. */
const AFTER_READING = choiceField('deleteAfterRead', 'After reading', {
  required: 'form',
  help: "Deleting loses nothing only if the plugin's folder has camel-management: ask your platform team. Keeping repeats every message without end.",
  choices: [
    {
      value: 'true',
      label: 'Delete the message',
      help: "Unless the plugin's folder has camel-management, a message is deleted before Kafka has it, and a failure or restart loses it.",
    },
    {
      value: 'false',
      label: 'Leave the message in the queue',
      help: 'It is written to Kafka again after each visibility timeout, until it expires.',
    },
  ],
})

export const sqsSource: Card = {
  id: 'aws-sqs-source',
  title: 'Amazon SQS source',
  summary: 'Bring the messages of an SQS queue into Kafka.',
  family: 'Camel',
  direction: 'source',
  keywords: ['aws', 'queue'],
  fields: [
    ...inSection('Read from', QUEUE, REGION, AFTER_READING),
    ...AWS_FIELDS,
    TOPIC_TO_WRITE,
    numberField('maxMessagesPerPoll', 'Messages per poll', { min: 1, initial: '10' }),
    numberField('waitTimeSeconds', 'Seconds to wait for a message', {
      min: 0,
      initial: '20',
      help: 'At most 20. A long wait means fewer billed requests.',
      pattern: { regex: '^0*(1?\\d|20)$', message: 'Use 20 or less.' },
    }),
    numberField('visibilityTimeout', 'Visibility timeout in seconds', { min: 0, help: "Empty keeps the queue's own." }),
    interval('delay', '500'),
  ],
  bindings: [
    withValueRules(
      kameletSource('aws-sqs-source', AWS_PART, {
        fields: [
          ...['queueNameOrArn', 'deleteAfterRead', 'delay'],
          ...['maxMessagesPerPoll', 'waitTimeSeconds', 'visibilityTimeout'],
        ],
      }),
      fixed({ 'value.converter': STRING_CONVERTER }),
    ),
  ],
}

/** Nothing in Connect or Camel refuses bytes that are not UTF-8, and only the user knows the topic. So there is no default. */
const BODY = choiceField('body', 'The records hold', {
  required: 'form',
  help: 'SQS carries only text. Binary records, such as Avro, stay intact only as Base64.',
  choices: [
    {
      value: 'text',
      label: 'UTF-8 text: send it as it is',
      help: 'A record that is not UTF-8 text would arrive damaged, with no error.',
    },
    { value: 'base64', label: 'Any bytes: send them as Base64', help: "The queue's readers decode each message." },
  ],
})

const AS_BASE64: When = { body: ['base64'] }

const SINK = withValueRules(
  kameletSink('aws-sqs-sink', AWS_PART, {
    fields: ['queueNameOrArn'],
    notes: ['Use a standard queue: this plugin cannot set the message group that a FIFO queue needs.'],
  }),
  [
    ...fixed({ 'value.converter': STRING_CONVERTER }, { body: ['text'] }),
    // Kafka's Cast spells bytes as Base64.
    { key: 'transforms', items: ['base64'], when: AS_BASE64 },
    ...fixedWhen(AS_BASE64, {
      'value.converter': BYTES_CONVERTER,
      'transforms.base64.type': `${TRANSFORMS}.Cast$Value`,
      'transforms.base64.spec': 'string',
    }),
  ],
)

export const sqsSink: Card = {
  id: 'aws-sqs-sink',
  title: 'Amazon SQS sink',
  summary: 'Send each record to an SQS queue, as a message.',
  family: 'Camel',
  direction: 'sink',
  keywords: ['aws', 'queue'],
  fields: [TOPICS_TO_READ, ...inSection('Send to', QUEUE, REGION, BODY), ...AWS_FIELDS, TASKS],
  bindings: [
    {
      ...SINK,
      clues: {
        ...SINK.clues,
        body: [
          { value: 'base64', key: 'transforms.base64.type' },
          { value: 'text', key: 'value.converter' },
        ],
      },
    },
  ],
}
