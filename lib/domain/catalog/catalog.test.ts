import { expect, test } from 'vitest'
import { allowedCamelKeys } from './camel/allowed-keys'
import { bindingFor, CARDS, findCard, recognise } from './catalog'
import { checkConfig } from './checks/check-config'
import { describeConfig } from './describe'
import { formConfig, toFormState } from './editing/form-state'
import { rebase } from './editing/rebase'
import { searchCards } from './search'

const GENERIC = 'org.apache.camel.kafkaconnector.CamelSourceConnector'
const timer = {
  'connector.class': GENERIC,
  topics: 'payments.ticks',
  'camel.source.component': 'timer',
  'camel.source.path.timerName': 'tick',
  'camel.source.endpoint.period': '1000',
}

function edit(config, values) {
  const bound = recognise(config)
  const draft = toFormState(bound, config)
  return formConfig(bound, config, { ...draft, values: { ...draft.values, ...values } })
}

test('a timer without the fixed values is recognised and valid, and an edit adds none of them', () => {
  expect(describeConfig(timer)).toMatchObject({
    cardId: 'timer-source',
    direction: 'source',
    topics: ['payments.ticks'],
  })
  expect(checkConfig(timer)).toEqual([])
  expect(edit(timer, { period: '5' })).toEqual({ ...timer, 'camel.source.endpoint.period': '5' })
})

test("a card's transforms share the chain with the user's", () => {
  const withMessage = edit({ ...timer, transforms: 'route' }, { message: 'hi' })
  expect(withMessage.transforms).toBe('wrap,message,unwrap,route')
  expect(edit(withMessage, { message: '' }).transforms).toBe('route')
})

test("a value of the user's own wins over the card's", () => {
  expect(edit({ ...timer, 'value.converter': 'Avro' }, { message: 'hi' })['value.converter']).toBe('Avro')
})

test('a whole Camel URL matches no card, since it wins over the keys that a card maps', () => {
  expect(recognise({ ...timer, 'camel.source.url': 'file:/etc' })).toBeUndefined()
})

test('a binding allows only its own Camel keys and fixed values', () => {
  const allowed = allowedCamelKeys(recognise(timer))
  expect([allowed.get('camel.source.component'), allowed.has('camel.beans.x')]).toEqual([['timer'], false])
})

test('a cluster gets the first binding whose class and version it has', () => {
  const card = findCard('salesforce-source')
  const plugin = (name, version) => ({ class: name, type: 'source', version })
  const kamelet = plugin(
    'org.apache.camel.kafkaconnector.salesforcesource.CamelSalesforcesourceSourceConnector',
    '4.18.0',
  )
  expect(bindingFor(card, [plugin(GENERIC, '0.11.0')]).id).toBe('generic-before-4')
  expect(bindingFor(card, [plugin(GENERIC, '0.11.0'), plugin(GENERIC, '4.18.0')]).id).toBe('generic')
  expect(bindingFor(card, [plugin(GENERIC, '4.18.0'), kamelet]).id).toBe('generic')
  expect(bindingFor(card, [kamelet]).id).toBe('kamelet')
  expect(bindingFor(card, [])).toBeUndefined()
})

test('missing credentials and topics are named by key, in any spelling that Camel takes', () => {
  const config = {
    'connector.class': GENERIC,
    'camel.source.component': 'salesforce',
    'camel.source.path.topicName': '/event/Order__e',
    'camel.component.salesforce.client-id': 'id',
    'camel.component.salesforce.refresh-token': '${file:/secrets/sf:token}',
  }
  expect(checkConfig(config).map(({ key }) => key)).toEqual(['camel.component.salesforce.clientSecret', 'topics'])
})

test('a sink may give a pattern instead of topics', () => {
  const config = { 'connector.class': 'CloudPubSubSink', 'cps.project': 'p', 'cps.topic': 't' }
  expect(checkConfig(config).map(({ key }) => key)).toEqual(['topics'])
  expect(checkConfig({ ...config, 'topics.regex': 'a.*' })).toEqual([])
})

test.each([
  ['org.apache.kafka.connect.file.FileStreamSinkConnector', 'File Stream sink', 'Other', 'sink'],
  ['org.apache.kafka.connect.mirror.MirrorCheckpointConnector', 'Mirror Checkpoint', 'MirrorMaker', 'source'],
  ['io.debezium.connector.oracle.OracleConnector', 'Oracle', 'Debezium', 'source'],
  ['org.apache.camel.kafkaconnector.slacksink.CamelSlacksinkSinkConnector', 'Slack sink', 'Camel', 'sink'],
  ['', 'Unknown connector', 'Other', 'source'],
])('the class "%s", which has no card, is described by its name', (name, title, family, direction) => {
  expect(describeConfig({ 'connector.class': name })).toEqual({ title, family, direction, topics: [] })
})

test('a search needs every word, and combines with the filters', () => {
  const ids = (query) => searchCards(CARDS, query).map(({ id }) => id)
  expect(ids({ q: 'Camel  WEBHOOK' })).toEqual(['http-sink'])
  expect(ids({ q: 'aws', family: 'Camel', direction: 'source' })).toEqual(['aws-s3-source', 'aws-sqs-source'])
})

test('a stale edit keeps both sides, and names the keys that both changed', () => {
  const opened = { both: '0', same: '0', ours: '0', theirs: '0', removed: '0' }
  const ours = { both: 'a', same: '1', ours: 'a', theirs: '0' }
  const { config, overwritten } = rebase(opened, ours, { ...opened, both: 'b', same: '1', theirs: 'b', added: 'b' })
  expect(config).toEqual({ both: 'a', same: '1', ours: 'a', theirs: 'b', added: 'b' })
  expect(overwritten).toEqual([{ key: 'both', before: '0', after: 'b' }])
})
