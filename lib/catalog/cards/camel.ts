import type { Card, Choice, Rule, When } from '@/lib/catalog/card'
import { genericClass, kameletClass, URI_SAFE } from './camel-classes'
import {
  converters,
  fixed,
  JSON_CONVERTER,
  SINK_TOPICS,
  SOURCE_TOPIC,
  STRING_CONVERTER,
  TASKS,
  TASKS_RULE,
  TOPIC_TO_WRITE,
  TOPICS_TO_READ,
  under,
} from './common'

const TRANSFORMS = 'org.apache.kafka.connect.transforms'
const WITH_MESSAGE: When = { message: 'set' }

export const timerSource: Card = {
  id: 'timer-source',
  title: 'Timer source',
  summary: 'Write a message to a topic at a steady interval: a heartbeat, or a first test.',
  family: 'Camel',
  direction: 'source',
  keywords: ['tick', 'schedule', 'clock'],
  fields: [
    { id: 'message', label: 'Message', kind: 'text', section: 'Send', initial: 'Hello from Patchbay' },
    {
      id: 'period',
      label: 'Interval in milliseconds',
      kind: 'number',
      section: 'Send',
      min: 1,
      initial: '1000',
      placeholder: '1000',
    },
    TOPIC_TO_WRITE,
    {
      id: 'repeatCount',
      label: 'Number of messages',
      kind: 'number',
      min: 0,
      help: 'Counted from each start of the task. Empty means no end.',
    },
    { id: 'timerName', label: 'Timer name', kind: 'text', initial: 'tick', required: 'form', pattern: URI_SAFE },
  ],
  bindings: [
    {
      ...kameletClass('timer-source'),
      overrides: { message: { required: 'always' } },
      rules: [
        SOURCE_TOPIC,
        ...under('camel.kamelet.timer-source.', 'message', 'period', 'repeatCount'),
        ...converters(STRING_CONVERTER),
      ],
    },
    {
      ...genericClass('source', 'timer'),
      overrides: { message: { help: 'Each record is {"message": "…"}. Without a message, its value is null.' } },
      rules: [
        SOURCE_TOPIC,
        ...fixed({ 'camel.source.component': 'timer', 'key.converter': STRING_CONVERTER }),
        ...under('camel.source.path.', 'timerName'),
        ...under('camel.source.endpoint.', 'period', 'repeatCount'),
        // The generic timer has no body, so transforms build one around its null.
        { key: 'transforms.message.static.value', field: 'message' },
        { key: 'transforms', items: ['wrap', 'message', 'unwrap'], when: WITH_MESSAGE },
        ...fixed(
          {
            'transforms.wrap.type': `${TRANSFORMS}.HoistField$Value`,
            'transforms.wrap.field': 'body',
            'transforms.message.type': `${TRANSFORMS}.InsertField$Value`,
            'transforms.message.static.field': 'message',
            'transforms.unwrap.type': `${TRANSFORMS}.ReplaceField$Value`,
            'transforms.unwrap.exclude': 'body',
            'value.converter': JSON_CONVERTER,
            'value.converter.schemas.enable': 'false',
          },
          WITH_MESSAGE,
        ),
        ...fixed({ 'value.converter': STRING_CONVERTER }, { message: 'unset' }),
      ],
    },
  ],
}

function header(name: string, field: string): Rule[] {
  const when: When = { [field]: 'set' }
  return [
    { key: `transforms.${field}.value.literal`, field },
    { key: 'transforms', items: [field], when },
    ...fixed(
      {
        [`transforms.${field}.type`]: `${TRANSFORMS}.InsertHeader`,
        [`transforms.${field}.header`]: `CamelHeader.${name}`,
      },
      when,
    ),
  ]
}

/** A producer's `CamelHeader.*` headers could send the request elsewhere, so only the card's own get through. */
const HTTP_RULES: Rule[] = [
  SINK_TOPICS,
  TASKS_RULE,
  ...converters(STRING_CONVERTER),
  ...header('Content-Type', 'contentType'),
  ...header('Authorization', 'authorization'),
  { key: 'camel.map.properties', value: 'false' },
  { key: 'camel.remove.headers.pattern', value: '(?!Content-Type$).*', when: { authorization: 'unset' } },
  { key: 'camel.remove.headers.pattern', value: '(?!(Content-Type|Authorization)$).*', when: { authorization: 'set' } },
]

const NO_LOGIN: Choice = { value: 'none', label: 'None' }
const HEADER_LOGIN: Choice = { value: 'header', label: 'Authorization header' }
const LOGIN_CLUES = [{ value: 'header', key: 'transforms.authorization.value.literal' }, { value: 'none' }]
const BASIC: When = { login: ['basic'] }

export const httpSink: Card = {
  id: 'http-sink',
  title: 'HTTP sink',
  summary: 'Send each record to a web service, as the body of a request.',
  family: 'Camel',
  direction: 'sink',
  keywords: ['webhook', 'rest', 'api', 'https', 'post'],
  fields: [
    TOPICS_TO_READ,
    {
      id: 'url',
      label: 'URL',
      kind: 'text',
      section: 'Send to',
      required: 'always',
      placeholder: 'https://example.com/hooks/orders',
      pattern: {
        regex: '^https?://[^\\s/?&#][^\\s?&#]*$',
        message: 'Use an http:// or https:// address, without "?", "&" or "#".',
      },
    },
    {
      id: 'login',
      label: 'Authentication',
      kind: 'choice',
      section: 'Send to',
      initial: 'none',
      required: 'form',
      choices: [NO_LOGIN, HEADER_LOGIN, { value: 'basic', label: 'User name and password' }],
    },
    {
      id: 'authorization',
      label: 'Header value',
      kind: 'secret',
      section: 'Send to',
      required: 'always',
      placeholder: 'Bearer …',
      when: { login: ['header'] },
    },
    {
      id: 'authUsername',
      label: 'User name',
      kind: 'text',
      section: 'Send to',
      required: 'always',
      pattern: URI_SAFE,
      when: BASIC,
    },
    {
      id: 'authPassword',
      label: 'Password',
      kind: 'secret',
      section: 'Send to',
      required: 'form',
      pattern: URI_SAFE,
      when: BASIC,
    },
    {
      id: 'method',
      label: 'Method',
      kind: 'choice',
      initial: 'POST',
      required: 'form',
      choices: ['POST', 'PUT', 'PATCH', 'DELETE', 'GET'].map((value) => ({ value, label: value })),
    },
    { id: 'contentType', label: 'Content type', kind: 'text', initial: 'application/json' },
    TASKS,
  ],
  bindings: [
    {
      ...kameletClass('http-sink'),
      clues: { login: LOGIN_CLUES },
      overrides: { login: { choices: [NO_LOGIN, HEADER_LOGIN] } },
      rules: [...under('camel.kamelet.http-sink.', 'url', 'method'), ...HTTP_RULES],
    },
    {
      ...genericClass('sink', 'http', 'https'),
      clues: { login: [{ value: 'basic', key: 'camel.sink.endpoint.authUsername' }, ...LOGIN_CLUES] },
      notes: ['A wrong URL shows only at the first record. A request that the service refuses fails the task.'],
      rules: [
        { key: 'camel.sink.component', field: 'url', encoding: 'url-scheme' },
        { key: 'camel.sink.path.httpUri', field: 'url', encoding: 'url-rest' },
        { key: 'camel.sink.endpoint.httpMethod', field: 'method' },
        ...under('camel.sink.endpoint.', 'authUsername', 'authPassword'),
        { key: 'camel.sink.endpoint.authenticationPreemptive', value: 'true', when: BASIC },
        ...HTTP_RULES,
      ],
    },
  ],
}
