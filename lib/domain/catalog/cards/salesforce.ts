import type { Binding, Card, CardField, ChoiceMatcher, Rule, When } from '@/lib/domain/catalog/card'
import { genericClass, kameletClass } from './camel-classes'
import { BYTES_CONVERTER, converters, fixed, SOURCE_TOPIC, STRING_CONVERTER, TOPIC_TO_WRITE, under } from './common'
import { choiceField, switchField, textField } from './fields'
import { kameletLogin, LOGIN_BEFORE_4, LOGIN_FIELDS, LOGIN_FROM_4 } from './salesforce-login'
import { REPLAY_FIELDS, replayClues, replayRules } from './salesforce-replay'

const KAMELET = 'camel.kamelet.salesforce-source.'
const KAMELET_LOGIN = kameletLogin(KAMELET)
const CHANNEL = 'camel.source.path.topicName'
const REPLAY_ID = 'camel.source.endpoint.replayId'

const PUSH_TOPIC: When = { channel: ['push-topic'] }
const EVENTS: When = { channel: ['platform-event', 'change-data'] }

const channelName = (id: string, label: string, channel: string, placeholder: string): CardField =>
  textField(id, label, {
    placeholder,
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

const channelClues = (key: string): ChoiceMatcher[] => [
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
  ...replayRules(REPLAY_ID),
]

const cluesOf = (channelKey: string, replayKey: string): Binding['clues'] => ({
  channel: channelClues(channelKey),
  start: replayClues(replayKey),
})

const NOTES = [
  'A repeated event has the same header CamelHeader.CamelSalesforceReplayId as the first, by which a reader can drop it.',
  "A PushTopic's record holds the object's fields. The header CamelHeader.CamelSalesforceEventType says what happened to it.",
]

const report = (operation: string, label: string): CardField =>
  switchField(`notifyForOperation${operation}`, label, { initial: 'true', when: PUSH_TOPIC })

const REPORTS = [
  report('Update', 'Report updates'),
  report('Delete', 'Report deletions'),
  report('Undelete', 'Report restored records'),
]

export const salesforceSource: Card = {
  id: 'salesforce-source',
  title: 'Salesforce source',
  summary: 'Stream PushTopics, platform events or change data from Salesforce into Kafka.',
  family: 'Salesforce',
  direction: 'source',
  keywords: ['crm', 'cdc', 'sfdc', 'camel'],
  fields: [
    choiceField('channel', 'Kind of events', {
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
    }),
    channelName('pushTopic', 'PushTopic name', 'push-topic', 'Contacts'),
    channelName('event', 'Event name', 'platform-event', 'Order__e'),
    channelName('changeEvent', 'Change event name', 'change-data', 'ContactChangeEvent'),
    textField('query', 'Query', {
      section: 'Listen to',
      placeholder: 'SELECT Id, Name FROM Contact',
      help: 'Creates the PushTopic in your org, or rewrites it. Leave empty to use one that exists.',
      when: PUSH_TOPIC,
    }),
    ...REPLAY_FIELDS,
    ...LOGIN_FIELDS,
    TOPIC_TO_WRITE,
    ...REPORTS,
  ],
  bindings: [
    {
      ...GENERIC,
      major: { from: 4 },
      identity: { ...GENERIC.identity, 'camel.source.path.operationName': ['subscribe'] },
      help: LOGIN_FROM_4.help,
      clues: { ...cluesOf(CHANNEL, REPLAY_ID), ...LOGIN_FROM_4.clues },
      overrides: LOGIN_FROM_4.overrides,
      notes: NOTES,
      rules: [
        ...GENERIC_RULES,
        ...fixed({ 'camel.source.path.operationName': 'subscribe', 'value.converter': STRING_CONVERTER }),
        ...LOGIN_FROM_4.rules,
      ],
    },
    {
      ...kameletClass('salesforce-source'),
      help: KAMELET_LOGIN.help,
      clues: { ...cluesOf(`${KAMELET}topicName`, `${KAMELET}replayId`), ...KAMELET_LOGIN.clues },
      overrides: {
        ...KAMELET_LOGIN.overrides,
        query: {
          when: {},
          required: 'always',
          help: 'This plugin needs one for every kind of events, and rewrites a PushTopic with it.',
        },
      },
      notes: [
        ...NOTES,
        "This plugin writes a platform event or a change as a JSON string that holds the event's JSON, so parse it twice.",
      ],
      rules: [
        SOURCE_TOPIC,
        ...channelRules(`${KAMELET}topicName`),
        ...under(KAMELET, 'query', ...REPORTS.map(({ id }) => id)),
        ...replayRules(`${KAMELET}replayId`),
        // Otherwise the Kamelet drops every platform event, and writes a change without its record's ID.
        { key: `${KAMELET}rawPayload`, value: 'true', when: EVENTS },
        ...KAMELET_LOGIN.rules,
        ...converters(BYTES_CONVERTER),
        { key: 'camel.main.streamCachingEnabled', value: 'false' },
      ],
    },
    {
      ...GENERIC,
      id: 'generic-before-4',
      major: { below: 4 },
      help: LOGIN_BEFORE_4.help,
      clues: { ...cluesOf(CHANNEL, REPLAY_ID), ...LOGIN_BEFORE_4.clues },
      overrides: LOGIN_BEFORE_4.overrides,
      notes: NOTES,
      rules: [
        ...GENERIC_RULES,
        ...LOGIN_BEFORE_4.rules,
        { key: 'value.converter', value: STRING_CONVERTER, when: PUSH_TOPIC },
        ...fixed({ 'camel.source.marshal': 'json-jackson', 'value.converter': BYTES_CONVERTER }, EVENTS),
      ],
    },
  ],
}
