import { describe, expect, test } from 'vitest'
import { findCard } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { isRunName, newNameProblem } from '@/lib/domain/connector/names'
import { readErrorHeaders } from '@/lib/domain/dead-letters/failure'
import { isOutage } from '@/lib/domain/failures/hints'
import { addTableRefusal, reportsTo, withTable } from './add-table'
import { asDebeziumTrial } from './debezium-trial'
import { resendConfig } from './resend'
import { runNames } from './run-config'
import { sinkTrialConfig, sinkVerdict, type Copy } from './sink-trial'
import { sourceTrialConfig } from './source-trial'
import { fieldNames } from './step-view'
import { resendRefusal, trialRefusal } from './support'

const SMT = 'org.apache.kafka.connect.transforms'
const names = runNames('patchbay', 'dev', '0123456789abcdef0123')

function fromCard(id: string, values: Record<string, string> = {}) {
  const card = findCard(id)!
  const bound = { card, binding: card.bindings[0]! }
  return toConfig(bound, { ...initialValues(bound), ...values })
}

test("no connector can be given a run's name", () => {
  expect(isRunName(names.connector)).toBe(true)
  expect(newNameProblem(names.connector)).toMatch(/kept for trials/)
  expect(newNameProblem('dry-run.dev.orders')).toBeUndefined()
})

describe("a sink's copy", () => {
  const config = {
    'topics.regex': 'a.*',
    'consumer.override.group.id': 'real',
    'errors.deadletterqueue.topic.name': 'dead',
    'tasks.max': '4',
  }

  test.each([sinkTrialConfig, resendConfig])('shares no topic or group with the real sink, in %o', (make) => {
    const made = make(config, names, ['a'])
    expect(made).toMatchObject({
      name: names.connector,
      topics: names.input,
      'tasks.max': '1',
      'errors.deadletterqueue.topic.name': names.output,
    })
    expect(Object.keys(made)).not.toContain('topics.regex')
    expect(Object.values(made)).not.toContain('real')
  })

  test('ends in a Filter with no predicate, in a trial', () => {
    const made = sinkTrialConfig(config, names, [])
    const last = `transforms.${made.transforms!.split(',').at(-1)}`
    expect([made[`${last}.type`], made[`${last}.predicate`]]).toEqual([`${SMT}.Filter`, undefined])
  })
})

test('verdicts stay right when Connect prints a record in another way', () => {
  const config = { transforms: 'a,b', 'transforms.a.type': `${SMT}.Cast$Value`, 'transforms.b.type': `${SMT}.Filter` }
  const failureOf =
    (lastReached: number) =>
    ({ purpose, depth }: Copy) => {
      const trace =
        purpose === 'view' ? 'DataException: A record has no timestamp' : 'No group with name {patchbayReached}'
      return depth <= lastReached ? { ...readErrorHeaders(() => undefined), trace, message: trace } : undefined
    }
  const sample = { key: null, value: '1' }
  expect(sinkVerdict(config, sample, failureOf(2))).toMatchObject({
    outcome: 'passed',
    steps: [{ value: null }, {}, {}],
  })
  expect(sinkVerdict(config, sample, failureOf(1))).toMatchObject({ outcome: 'dropped', at: 'transforms.b' })
})

test.each([
  ['Struct{id=1,after=Struct{a=1,b=[x, y]},data=[B@1f,op=c}', 'java', ['id', 'after', 'data', 'op']],
  ['{first name=Ann, tags={a=1, b=2}}', 'java', ['first name', 'tags']],
  ['{"a":"}{","b":{"c":1},"d":["e"]}', 'json', ['a', 'b', 'd']],
  ['plain=text', 'java', []],
] as const)('the fields of %s', (text, syntax, fields) => expect(fieldNames(text, syntax)).toEqual(fields))

test.each([
  'pubsub-source',
  'aws-sqs-source',
  'aws-s3-source',
  'google-storage-source',
  'sftp-source',
  'postgresql-source',
  'mirror-maker',
])('%s is not run in a trial', (id) =>
  expect(trialRefusal(fromCard(id), 'source')).toMatch(/consumes|remove|change|creates/),
)

test('a source is run only where its card knows that to be harmless', () => {
  expect(trialRefusal({ 'connector.class': 'com.example.QueueSourceConnector' }, 'source')).toMatch(/does not know/)
  expect(trialRefusal(fromCard('salesforce-source', { pushTopic: 'A' }), 'source')).toBeUndefined()
  expect(trialRefusal(fromCard('salesforce-source', { pushTopic: 'A', query: 'SELECT Id FROM A' }), 'source')).toMatch(
    /PushTopic/,
  )
})

test("a source's trial registers no schema, and Debezium's touches nothing of the real connector", () => {
  const real = {
    ...fromCard('debezium-postgresql-source', { slot: 'real', publication: 'real', tables: 'public.a' }),
    ...{ 'slot.drop.on.stop': 'true', 'heartbeat.action.query': 'real', 'signal.kafka.groupId': 'real' },
    ...{ 'value.converter': 'io.example.AvroConverter', 'value.converter.registry.url': 'real' },
  }
  const made = sourceTrialConfig(asDebeziumTrial(real, names), names, { depth: 0, showsValues: true })
  expect(Object.values(made)).not.toContain('real')
  expect(made).not.toHaveProperty(['slot.drop.on.stop'])
  expect(made).toMatchObject({
    'snapshot.mode': 'initial_only',
    'errors.max.retries': '0',
    'value.converter': expect.stringContaining('JsonConverter'),
  })
})

test('a resend is refused where an offset matters', () => {
  const jdbc = fromCard('debezium-jdbc-sink')
  expect(resendRefusal(jdbc)).toBeUndefined()
  expect(resendRefusal({ ...jdbc, 'primary.key.mode': 'kafka' })).toMatch(/primary\.key\.mode/)
  expect(resendRefusal({ 'connector.class': 'io.example.S3SinkConnector' })).toMatch(/by offset/)
  const stamped = {
    transforms: 'at',
    'transforms.at.type': `${SMT}.InsertField$Value`,
    'transforms.at.offset.field': 'o',
  }
  expect(resendRefusal({ ...jdbc, ...stamped })).toMatch(/transform at/)
  expect(resendRefusal({ ...fromCard('pubsub-sink'), 'metadata.publish': 'true' })).toMatch(/metadata\.publish/)
})

test('no copy shares the ids that the real connector has seen', () => {
  const config = { ...fromCard('http-source'), 'camel.idempotency.enabled': 'true' }
  for (const copy of [
    sourceTrialConfig(config, names, { depth: 0, showsValues: false }),
    resendConfig(config, names, []),
  ])
    expect(copy).not.toHaveProperty(['camel.idempotency.enabled'])
})

test.each([
  ['HttpOperationFailedException: HTTP operation failed with statusCode: 503', true],
  ['HttpHostConnectException: Connect to 127.0.0.1:1 failed: Connection refused', true],
  ['HttpOperationFailedException: HTTP operation failed with statusCode: 401', true],
  ['HttpOperationFailedException: HTTP operation failed with statusCode: 400', false],
  ['PSQLException: ERROR: null value in column "id"', false],
])('%s is an outage: %s', (trace, outage) => expect(isOutage(trace)).toBe(outage))

describe('adding a table', () => {
  const config = fromCard('debezium-postgresql-source', { topicPrefix: 'payments.shop', tables: 'public.a' })
  const kafka = { brokers: ['127.0.0.1:1'] }

  test('a second time changes nothing', () => {
    const once = withTable(config, 'public.b', kafka)
    expect(once['table.include.list']).toBe('public.a,public.b')
    expect(withTable(once, 'public.b', kafka)).toEqual(once)
    expect(reportsTo(once)).toBe('payments.shop-notifications')
  })

  test("lends Kafka's login only to a connection that the config has no say in", () => {
    const withLogin = { ...kafka, properties: { 'sasl.jaas.config': 'the login' } }
    const values = (extra: object) => Object.values(withTable({ ...config, ...extra }, 'public.b', withLogin))
    expect(values({})).toContain('the login')
    for (const key of ['kafka.bootstrap.servers', 'consumer.bootstrap.servers', 'consumer.security.protocol'])
      expect(values({ [`signal.${key}`]: '127.0.0.1:2' })).not.toContain('the login')
  })

  test('sends no notification through a transform that expects rows', () => {
    const made = withTable(
      { ...config, transforms: 'row', 'transforms.row.type': `${SMT}.ExtractField$Value` },
      'public.b',
      kafka,
    )
    expect(Object.keys(made).filter((key) => key.startsWith('notification.'))).toEqual([])
  })

  test('is refused where every table would be copied again', () => {
    expect(addTableRefusal(config)).toBeUndefined()
    expect(addTableRefusal({ ...config, 'snapshot.mode': 'always' })).toMatch(/every table/)
  })
})
