import type { Binding, Card, CardField, Rule, When } from '@/lib/domain/catalog/card'
import { genericClass, kameletClass, kameletSource, SINK_RULES } from './camel-classes'
import { USE_ERROR_HANDLER } from './camel-delivery'
import { choices, fixed, fixedWhen, interval, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ, TRANSFORMS, under } from './common'
import { choiceField, textField } from './fields'
import {
  HEADER_ONLY,
  IN_URI,
  LOGIN_FIELDS,
  ON_COMPONENT,
  ON_COMPONENT_BEFORE_4,
  USER_IN_URI,
  type HttpLogin,
} from './http-login'

const SINK_URL: CardField['pattern'] = {
  regex: '^https?://[^\\s/?&#][^\\s?&#]*$',
  message: 'Use an http:// or https:// address, without "&" or "#". What follows a "?" goes in "Query string".',
}

const SOURCE_URL: CardField['pattern'] = {
  regex: '^https?://[^\\s/?&#][^\\s#]*$',
  message: 'Use an http:// or https:// address, without spaces or "#".',
}

function header(name: string, field: string): Rule[] {
  const when: When = { [field]: 'set' }
  return [
    { key: `transforms.${field}.value.literal`, field },
    { key: 'transforms', items: [field], when },
    ...fixedWhen(when, {
      [`transforms.${field}.type`]: `${TRANSFORMS}.InsertHeader`,
      [`transforms.${field}.header`]: `CamelHeader.${name}`,
    }),
  ]
}

/** In Camel's URI, a query string would be read as options. From this header it is sent as it is. */
const QUERY_HEADER = 'CamelHttpRawQuery'

function keepOnly(names: string, authorization: 'set' | 'unset', queryString: 'set' | 'unset'): Rule {
  return { key: 'camel.remove.headers.pattern', value: `(?!${names}$).*`, when: { authorization, queryString } }
}

/**
 * A producer's `CamelHeader.*` headers could send the request elsewhere, so only the card's own get through. Those are
 * added last, and so win over a producer's of the same name.
 */
const HTTP_RULES: Rule[] = [
  ...SINK_RULES,
  ...header('Content-Type', 'contentType'),
  ...header('Authorization', 'authorization'),
  ...header(QUERY_HEADER, 'queryString'),
  { key: 'camel.map.properties', value: 'false' },
  keepOnly('Content-Type', 'unset', 'unset'),
  keepOnly('(Content-Type|Authorization)', 'set', 'unset'),
  keepOnly(`(Content-Type|${QUERY_HEADER})`, 'unset', 'set'),
  keepOnly(`(Content-Type|Authorization|${QUERY_HEADER})`, 'set', 'set'),
]

const NOTES = [
  'A request that fails is sent five more times, a second apart. Then the task fails, unless it skips failed records into a dead-letter topic.',
]

const GENERIC = genericClass('sink', 'http', 'https')

function generic(login: HttpLogin, ...more: Rule[]): Binding {
  const noReference = 'Write the URL out. An admin may write https:// and let a reference hold the rest.'
  return {
    ...GENERIC,
    clues: login.clues,
    overrides: { ...login.overrides, url: { noReference } },
    notes: ['A wrong URL shows only at the first record.', ...NOTES],
    rules: [
      { key: 'camel.sink.component', field: 'url', encoding: 'url-scheme' },
      { key: 'camel.sink.path.httpUri', field: 'url', encoding: 'url-rest' },
      { key: 'camel.sink.endpoint.httpMethod', field: 'method' },
      // Without these, Camel sends the request and leaves the record out.
      ...fixed({ 'camel.sink.endpoint.getWithBody': 'true' }, { method: ['GET'] }),
      ...fixed({ 'camel.sink.endpoint.deleteWithBody': 'true' }, { method: ['DELETE'] }),
      ...login.rules,
      ...HTTP_RULES,
      ...more,
    ],
  }
}

const LOGIN_OUTSIDE_URI = { ...GENERIC.identity, [USER_IN_URI]: null }

export const httpSink: Card = {
  id: 'http-sink',
  title: 'HTTP sink',
  summary: 'Send each record to a web service, as the body of a request.',
  family: 'Camel',
  direction: 'sink',
  keywords: ['webhook', 'rest', 'api', 'https', 'post'],
  fields: [
    TOPICS_TO_READ,
    textField('url', 'URL', {
      section: 'Send to',
      required: 'always',
      placeholder: 'https://example.com/hooks/orders',
      pattern: SINK_URL,
      queryField: 'queryString',
    }),
    textField('queryString', 'Query string', {
      section: 'Send to',
      placeholder: 'api-version=2&code=…',
      help: 'What follows the "?" in the URL. If it holds a key or a signature, it is kept as a secret.',
    }),
    ...LOGIN_FIELDS,
    choiceField('method', 'Method', {
      initial: 'POST',
      required: 'form',
      choices: choices('POST', 'PUT', 'PATCH', 'DELETE', 'GET'),
    }),
    // Camel sends text in ISO-8859-1, unless the content type names another character set.
    textField('contentType', 'Content type', { initial: 'application/json; charset=utf-8' }),
    TASKS,
  ],
  bindings: [
    {
      ...kameletClass('http-sink'),
      clues: HEADER_ONLY.clues,
      // The Kamelet sends a GET or a DELETE without the record.
      overrides: { ...HEADER_ONLY.overrides, method: { choices: choices('POST', 'PUT', 'PATCH') } },
      notes: NOTES,
      rules: [...under('camel.kamelet.http-sink.', 'url', 'method'), ...HTTP_RULES, USE_ERROR_HANDLER],
    },
    {
      ...generic(ON_COMPONENT, USE_ERROR_HANDLER),
      major: { from: 4 },
      identity: { ...LOGIN_OUTSIDE_URI, [USE_ERROR_HANDLER.key]: [USE_ERROR_HANDLER.value] },
    },
    { ...generic(ON_COMPONENT_BEFORE_4), id: 'generic-before-4', major: { below: 4 }, identity: LOGIN_OUTSIDE_URI },
    // Only stored connectors reach this one, since one of the two above fits every version.
    { ...generic(IN_URI), id: 'generic-login-in-uri' },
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
    textField('url', 'URL', {
      section: 'Fetch',
      required: 'always',
      placeholder: 'https://example.com/rates.json?limit=10',
      pattern: SOURCE_URL,
    }),
    { ...interval('period'), section: 'Fetch' },
    TOPIC_TO_WRITE,
    textField('contentType', 'Content type', { placeholder: 'application/json' }),
  ],
  bindings: [
    kameletSource('http-source', {
      fields: ['url', 'period', 'contentType'],
      notes: ['Every answer becomes a record, whether or not it has changed.'],
    }),
  ],
}
