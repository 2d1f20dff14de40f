import type { Card, CardField, Clue, Rule, When } from '@/lib/catalog/card'
import { genericClass, kameletClass, URI_SAFE } from './camel-classes'
import { BYTES_CONVERTER, converters, fixed, SOURCE_TOPIC, STRING_CONVERTER, TOPIC_TO_WRITE, under } from './common'
import { kameletLogin, LOGIN_BEFORE_4, LOGIN_FIELDS, LOGIN_FROM_4 } from './salesforce-login'

const KAMELET = 'camel.kamelet.salesforce-source.'
const KAMELET_LOGIN = kameletLogin(KAMELET)
const CHANNEL = 'camel.source.path.topicName'

const PUSH_TOPIC: When = { channel: ['push-topic'] }

const channelName = (id: string, label: string, channel: string, placeholder: string): CardField => ({
  id,
  label,
  placeholder,
  kind: 'text',
  section: 'Listen to',
  required: 'always',
  pattern: { regex: '^\\w+$', message: `Use the API name, such as ${placeholder}.` },
  when: { channel: [channel] },
})

const channelRules = (key: string): Rule[] => [
  { key, field: 'pushTopic' },
  { key, field: 'event', prefix: 'event/' },
  { key, field: 'changeEvent', prefix: 'data/' },
]

const channelClues = (key: string): Clue[] => [
  { value: 'platform-event', key, pattern: '^/?event/' },
  { value: 'change-data', key, pattern: '^/?data/' },
  { value: 'push-topic' },
]

const GENERIC = genericClass('source', 'salesforce')

const GENERIC_RULES: Rule[] = [
  SOURCE_TOPIC,
  ...fixed({
    'camel.source.component': 'salesforce',
    'camel.source.endpoint.rawPayload': 'true',
    'key.converter': STRING_CONVERTER,
  }),
  ...channelRules(CHANNEL),
  { key: 'camel.source.endpoint.sObjectQuery', field: 'query' },
  { key: 'camel.source.endpoint.updateTopic', value: 'true', when: { query: 'set' } },
  { key: 'camel.source.endpoint.replayId', field: 'replayId' },
]

const MISSES_EVENTS = 'Events sent while the connector is paused or restarting are missed: it keeps no position.'

const report = (operation: string, label: string): CardField => ({
  id: `notifyForOperation${operation}`,
  label,
  kind: 'switch',
  initial: 'true',
  when: PUSH_TOPIC,
})

export const salesforceSource: Card = {
  id: 'salesforce-source',
  title: 'Salesforce source',
  summary: 'Stream PushTopics, platform events or change data from Salesforce into Kafka.',
  family: 'Salesforce',
  direction: 'source',
  keywords: ['crm', 'cdc', 'sfdc', 'camel'],
  fields: [
    {
      id: 'channel',
      label: 'Kind of events',
      kind: 'choice',
      section: 'Listen to',
      initial: 'push-topic',
      required: 'form',
      choices: [
        { value: 'push-topic', label: 'PushTopic', help: 'Records that match a query, as they change.' },
        { value: 'platform-event', label: 'Platform event', help: 'Events that your org publishes.' },
        {
          value: 'change-data',
          label: 'Change data',
          help: 'Every change to an object that has Change Data Capture on.',
        },
      ],
    },
    channelName('pushTopic', 'PushTopic name', 'push-topic', 'Contacts'),
    channelName('event', 'Event name', 'platform-event', 'Order__e'),
    channelName('changeEvent', 'Change event name', 'change-data', 'ContactChangeEvent'),
    {
      id: 'query',
      label: 'Query',
      kind: 'text',
      section: 'Listen to',
      placeholder: 'SELECT Id, Name FROM Contact',
      help: 'Creates the PushTopic in your org, or rewrites it. Leave empty to use one that exists.',
      pattern: URI_SAFE,
      when: PUSH_TOPIC,
    },
    ...LOGIN_FIELDS,
    TOPIC_TO_WRITE,
    {
      id: 'replayId',
      label: 'Replay from',
      kind: 'number',
      min: -2,
      placeholder: '-1',
      help: 'At each start: -1 for new events, -2 for all that Salesforce keeps, or a replay id.',
    },
    report('Update', 'Report updates'),
    report('Delete', 'Report deletions'),
  ],
  bindings: [
    {
      ...kameletClass('salesforce-source'),
      clues: { channel: channelClues(`${KAMELET}topicName`), ...KAMELET_LOGIN.clues },
      overrides: {
        ...KAMELET_LOGIN.overrides,
        query: {
          when: {},
          required: 'always',
          help: 'This plugin needs one for every kind of events, and rewrites a PushTopic with it.',
        },
      },
      notes: [MISSES_EVENTS],
      rules: [
        SOURCE_TOPIC,
        ...channelRules(`${KAMELET}topicName`),
        ...under(KAMELET, 'query', 'replayId', 'notifyForOperationUpdate', 'notifyForOperationDelete'),
        ...KAMELET_LOGIN.rules,
        ...converters(BYTES_CONVERTER),
        { key: 'camel.main.streamCachingEnabled', value: 'false' },
      ],
    },
    {
      ...GENERIC,
      major: { from: 4 },
      identity: { ...GENERIC.identity, 'camel.source.path.operationName': ['subscribe'] },
      clues: { channel: channelClues(CHANNEL), ...LOGIN_FROM_4.clues },
      notes: [MISSES_EVENTS],
      rules: [
        ...GENERIC_RULES,
        ...fixed({ 'camel.source.path.operationName': 'subscribe', 'value.converter': STRING_CONVERTER }),
        ...LOGIN_FROM_4.rules,
      ],
    },
    {
      ...GENERIC,
      id: 'generic-before-4',
      major: { below: 4 },
      clues: { channel: channelClues(CHANNEL), ...LOGIN_BEFORE_4.clues },
      overrides: LOGIN_BEFORE_4.overrides,
      notes: [MISSES_EVENTS],
      rules: [
        ...GENERIC_RULES,
        ...LOGIN_BEFORE_4.rules,
        { key: 'value.converter', value: STRING_CONVERTER, when: PUSH_TOPIC },
        ...fixed(
          { 'camel.source.marshal': 'json-jackson', 'value.converter': BYTES_CONVERTER },
          { channel: ['platform-event', 'change-data'] },
        ),
      ],
    },
  ],
}
