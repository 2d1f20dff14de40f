import type { Binding, Card, CardField, Choice, Rule, When } from '@/lib/catalog/card'
import { genericClass, kameletClass, kameletSource, SINK_RULES, URI_SAFE } from './camel-classes'
import { USE_ERROR_HANDLER } from './camel-delivery'
import { fixed, interval, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ, TRANSFORMS, under } from './common'

const HTTP_URL: CardField['pattern'] = {
  regex: '^https?://[^\\s/?&#][^\\s?&#]*$',
  message: 'Use an http:// or https:// address, without "?", "&" or "#".',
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
  ...SINK_RULES,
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

const GENERIC: Binding = {
  ...genericClass('sink', 'http', 'https'),
  clues: { login: [{ value: 'basic', key: 'camel.sink.endpoint.authUsername' }, ...LOGIN_CLUES] },
  overrides: {
    url: { noReference: 'Write the URL out. An admin may write https:// and let a reference hold the rest.' },
  },
  notes: ['A wrong URL shows only at the first record. A request that the service refuses fails the task.'],
  rules: [
    { key: 'camel.sink.component', field: 'url', encoding: 'url-scheme' },
    { key: 'camel.sink.path.httpUri', field: 'url', encoding: 'url-rest' },
    { key: 'camel.sink.endpoint.httpMethod', field: 'method' },
    ...under('camel.sink.endpoint.', 'authUsername', 'authPassword'),
    { key: 'camel.sink.endpoint.authenticationPreemptive', value: 'true', when: BASIC },
    ...HTTP_RULES,
  ],
}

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
      pattern: HTTP_URL,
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
      rules: [...under('camel.kamelet.http-sink.', 'url', 'method'), ...HTTP_RULES, USE_ERROR_HANDLER],
    },
    {
      ...GENERIC,
      major: { from: 4 },
      identity: { ...GENERIC.identity, [USE_ERROR_HANDLER.key]: [USE_ERROR_HANDLER.value] },
      rules: [...GENERIC.rules, USE_ERROR_HANDLER],
    },
    { ...GENERIC, id: 'generic-before-4', major: { below: 4 } },
  ],
}

export const httpSource: Card = {
  id: 'http-source',
  title: 'HTTP source',
  summary: 'Fetch a URL at a steady interval, and write each answer to a topic.',
  family: 'Camel',
  direction: 'source',
  keywords: ['poll', 'rest', 'api', 'https', 'get'],
  fields: [
    {
      id: 'url',
      label: 'URL',
      kind: 'text',
      section: 'Fetch',
      required: 'always',
      placeholder: 'https://example.com/rates.json',
      pattern: HTTP_URL,
    },
    { ...interval('period'), section: 'Fetch' },
    TOPIC_TO_WRITE,
    { id: 'contentType', label: 'Content type', kind: 'text', placeholder: 'application/json' },
  ],
  bindings: [
    kameletSource('http-source', {
      fields: ['url', 'period', 'contentType'],
      notes: ['Every answer becomes a record, whether or not it has changed.'],
    }),
  ],
}
