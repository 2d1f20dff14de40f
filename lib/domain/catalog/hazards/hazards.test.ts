import { expect, test } from 'vitest'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { BYTES_CONVERTER, STRING_CONVERTER } from '@/lib/domain/catalog/cards/common'
import { applyFix, needsCure } from '@/lib/domain/connector/hazard'
import { findHazards, withoutSecretFixes } from './hazards'

const kamelet = (name, properties = {}, more = {}) => ({
  'connector.class': kameletClass(name).class,
  ...Object.fromEntries(Object.entries(properties).map(([key, value]) => [`camel.kamelet.${name}.${key}`, value])),
  ...more,
})
const generic = (direction, component, more = {}) => ({
  'connector.class': direction === 'sink' ? 'CamelSinkConnector' : 'CamelSourceConnector',
  [`camel.${direction}.component`]: component,
  ...more,
})
const at = (config, key) => findHazards(config).find((hazard) => hazard.key === key)

const TEXT = { 'value.converter': STRING_CONVERTER }
const BYTES = { 'value.converter': BYTES_CONVERTER }
const RETRIES = 'camel.error.handler.max.redeliveries'
const WAITS = 'camel.main.jmxManagementRegisterRoutesCreateByKamelet'
const ADDRESS = 'camel.sink.path.httpUri'
const PASSWORD = 'camel.sink.endpoint.authPassword'

const CURABLE = [
  ...['http', 'aws-s3', 'sftp', 'google-storage'].map((name) => [
    kamelet(`${name}-sink`, {}, TEXT),
    'value.converter',
    BYTES_CONVERTER,
  ]),
  [generic('sink', 'https', TEXT), 'value.converter', BYTES_CONVERTER],
  [kamelet('aws-sqs-sink'), 'predicates', 'isTombstone'],
  [kamelet('http-sink'), RETRIES, expect.stringMatching(/^[1-9]/)],
  [kamelet('http-sink', {}, { [RETRIES]: '3' }), 'camel.context.errorHandlerFactory', '#bean:ckcErrorHandler'],
  [kamelet('postgresql-sink'), 'camel.dataformat.jackson.enableFeatures', 'USE_BIG_DECIMAL_FOR_FLOATS'],
  [kamelet('aws-sqs-source', {}, BYTES), 'value.converter', STRING_CONVERTER],
  [kamelet('cron-source', {}, BYTES), 'value.converter', STRING_CONVERTER],
  [kamelet('http-source', {}, TEXT), 'value.converter', BYTES_CONVERTER],
  [kamelet('aws-s3-source'), WAITS, 'true'],
  [kamelet('sftp-source', { delete: 'true' }), WAITS, 'true'],
  [kamelet('sftp-source', { delete: 'true' }), 'camel.kamelet.sftp-source.idempotent', 'false'],
  [kamelet('timer-source', {}, { topics: 'a, b' }), 'topics', 'a,b'],
  [kamelet('salesforce-source'), 'camel.kamelet.salesforce-source.replayId', '-2'],
  [generic('source', 'salesforce'), 'camel.source.endpoint.replayId', '-2'],
  [generic('sink', 'http', { [ADDRESS]: 'https://127.0.0.1/a' }), ADDRESS, '127.0.0.1/a'],
  [generic('sink', 'http', { [ADDRESS]: '127.0.0.1/a?b=c' }), 'camel.sink.endpoint.httpMethod', 'POST'],
  [
    kamelet(
      'http-sink',
      {},
      {
        ...TEXT,
        transforms: 't',
        'transforms.t.type': 'InsertHeader',
        'transforms.t.header': 'CamelHeader.Content-Type',
        'transforms.t.value.literal': 'text/plain',
      },
    ),
    'transforms.t.value.literal',
    'text/plain; charset=utf-8',
  ],
  [generic('sink', 'http', { 'value.converter': 'JsonConverter' }), 'transforms', 'contentType'],
  [{ 'connector.class': 'MirrorSourceConnector' }, 'sync.topic.acls.enabled', 'false'],
]

test.each(CURABLE)('%o needs attention at %s until it is cured', (config, key, value) => {
  const hazard = at(config, key)
  expect(needsCure([hazard])).toBe(true)
  const cured = applyFix(config, key, hazard.fix)
  expect(cured[key]).toEqual(value)
  expect(findHazards(cured)).toHaveLength(findHazards(config).length - 1)
})

test.each([
  [kamelet('aws-sqs-sink', {}, TEXT), 'value.converter'],
  [kamelet('http-sink', {}, { ...TEXT, transforms: 'a', 'transforms.a.type': 'HoistField$Value' }), 'value.converter'],
  [kamelet('http-sink', {}, { [RETRIES]: '0' }), RETRIES],
  [generic('sink', 'http', BYTES), 'transforms'],
  [generic('sink', 'http', { 'camel.sink.marshal': 'jackson' }), 'transforms'],
  [kamelet('sftp-source'), WAITS],
  [generic('sink', 'http', { [PASSWORD]: 'plain' }), PASSWORD],
])('%o is right at %s', (config, key) => expect(at(config, key)).toBeUndefined())

test.each([
  [kamelet('salesforce-source', { replayId: '-1' }), 'camel.kamelet.salesforce-source.replayId'],
  [kamelet('salesforce-create-sink', { password: 'x' }), 'camel.kamelet.salesforce-create-sink.password'],
  [kamelet('aws-s3-sink', { keyName: 'a' }), 'camel.kamelet.aws-s3-sink.keyName'],
  [
    kamelet('postgresql-source', { consumedQuery: 'x' }, { [WAITS]: 'true' }),
    'camel.kamelet.postgresql-source.consumedQuery',
  ],
])('%o is a choice, which is shown at %s and does not nag', (config, key) => {
  expect(at(config, key)).toBeDefined()
  expect(needsCure([at(config, key)])).toBe(false)
})

test("the tombstone filter goes before the user's transforms, and takes none of their names", () => {
  const config = kamelet('sftp-sink', {}, { transforms: 'skipTombstones', 'transforms.skipTombstones.type': 'Mine' })
  expect(applyFix(config, 'predicates', at(config, 'predicates').fix)).toMatchObject({
    transforms: 'skipTombstones2,skipTombstones',
    'transforms.skipTombstones.type': 'Mine',
    'transforms.skipTombstones2.predicate': 'isTombstone',
  })
})

test('a hazard of a secret is shown without its value', () => {
  const config = generic('sink', 'http', { [PASSWORD]: 'aB+c/d=', [ADDRESS]: 'http://127.0.0.1/t0ken' })
  const shown = withoutSecretFixes(findHazards(config), new Set([PASSWORD, ADDRESS]))
  expect(shown.map(({ key }) => key)).toEqual(expect.arrayContaining([PASSWORD, ADDRESS]))
  expect(JSON.stringify(shown)).not.toMatch(/aB|t0ken/)
})

test('an archive that is read again needs attention', () => {
  const config = kamelet('aws-s3-source', { bucketNameOrArn: 'a', moveAfterRead: 'true', destinationBucket: 'a' })
  expect(needsCure([at(config, 'camel.kamelet.aws-s3-source.destinationBucket')])).toBe(true)
})

test('a fix sets and removes further keys', () => {
  const fix = { label: '', value: '2', also: { b: null, c: '3' } }
  expect(applyFix({ a: '1', b: '1', d: '1' }, 'a', fix)).toEqual({ a: '2', c: '3', d: '1' })
})

const tasks = (config) => (at(config, 'tasks.max') ? ['tasks.max'] : [])

test.each([
  [{ 'connector.class': kameletClass('postgresql-source').class }, true],
  [{ 'connector.class': 'CamelSource', 'camel.source.component': 'timer' }, true],
  [{ 'connector.class': 'CamelSourceConnector', 'camel.source.url': 'timer:kafka' }, true],
  [{ 'connector.class': kameletClass('google-pubsub-source').class }, false],
  [{ 'connector.class': kameletClass('log-sink').class }, false],
  [{ 'connector.class': 'MirrorSourceConnector' }, false],
])('several tasks on %o repeat records: %s', (config, repeats) => {
  expect(tasks({ ...config, 'tasks.max': '2' })).toEqual(repeats ? ['tasks.max'] : [])
  expect(tasks({ ...config, 'tasks.max': '1' })).toEqual([])
})

test.each([
  [kamelet('mysql-sink'), 'camel.dataformat.jackson.enableFeatures'],
  [kamelet('minio-sink', {}, TEXT), 'value.converter'],
  [kamelet('mail-imap-source', {}, BYTES), 'value.converter'],
])('%o, from an earlier generated card, is cured at %s as a curated one is', (config, key) => {
  expect(at(config, key)?.fix).toBeDefined()
})

const step = (type) => ({ transforms: 'a', 'transforms.a.type': type })
const DELETES = { 'camel.sink.path.operationName': 'deleteSObject' }

test.each([
  [generic('sink', 'salesforce', { ...DELETES, ...step('FieldsToHeadersTransform$Key') }), 'predicates'],
  [kamelet('http-sink', {}, step('HoistField$Value')), 'predicates'],
  [kamelet('kafka-sink'), 'predicates'],
  [kamelet('jms-amqp-10-sink', {}, TEXT), 'value.converter'],
  [kamelet('aws-sqs-source', {}, { ...BYTES, 'camel.source.marshal': 'base64' }), 'value.converter'],
])('%o works as it is, so no click at %s may change it', (config, key) => expect(at(config, key)).toBeUndefined())

test('a sink that deletes by the ID in a value still skips tombstones', () => {
  expect(at(generic('sink', 'salesforce', DELETES), 'predicates').fix).toBeDefined()
})

test('a password that Camel changes is told of once, with the way out', () => {
  const found = findHazards(generic('sink', 'http', { [PASSWORD]: 'a+b' })).filter(({ key }) => key === PASSWORD)
  expect(found).toEqual([{ key: PASSWORD, message: expect.stringContaining('Authorization header') }])
})

test('a Cloud Storage source that archives into its own bucket needs attention', () => {
  const [moves, archive] = ['moveAfterRead', 'destinationBucket'].map(
    (name) => `camel.component.google-storage.${name}`,
  )
  const config = kamelet('google-storage-source', { bucketNameOrArn: 'a' }, { [moves]: 'true', [archive]: 'a' })
  expect(at(config, archive)?.message).toContain('Use another bucket')
})
