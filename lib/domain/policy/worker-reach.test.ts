import { describe, expect, test } from 'vitest'
import { bindingFor, findCard, recognise } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { evaluateChange } from './evaluate'

const OWN = '${file:/secrets/payments/db:value}'
const KEY_FILE = JSON.stringify({ type: 'service_account', client_email: 'a@example.com', private_key: 'k' })
const POLICY = {
  cluster: 'dev',
  plugins: [],
  definition: () => undefined,
  teams: new Map([
    ['payments', { topicPrefixes: ['payments.'], readPrefixes: [], secretPrefixes: ['file:/secrets/payments/'] }],
  ]),
  kafkaClusters: {},
  cards: [],
  internalTopics: [],
  forbidLiteralSecrets: false,
  scopes: [],
}

const judged = (config, policy = {}, before = undefined) =>
  evaluateChange({ ...POLICY, ...policy }, { name: 'c', team: 'payments', config, secretKeys: new Set() }, before)
const broken = (config, policy = {}, before = undefined) =>
  judged(config, policy, before).map(({ rule, key }) => `${rule} ${key}`)
const sink = (className, keys = {}) => ({ 'connector.class': className, topics: 'payments.a', ...keys })
const defining = (...keys) => ({ definition: () => keys.map((name) => ({ name })) })

const jdbc = sink('io.confluent.connect.jdbc.JdbcSinkConnector', { 'connection.url': 'jdbc:mysql://db/a' })
const debezium = { 'connector.class': 'io.debezium.connector.mysql.MySqlConnector', 'topic.prefix': 'payments' }
const timer = sink('org.apache.camel.kafkaconnector.CamelSourceConnector', {
  'camel.source.component': 'timer',
  'camel.source.path.timerName': 'tick',
})
const http = sink('org.apache.camel.kafkaconnector.CamelSinkConnector', {
  'camel.sink.component': 'https',
  'camel.sink.path.httpUri': 'a.example/b',
})
const sql = sink('org.apache.camel.kafkaconnector.mysqlsink.CamelMysqlsinkSinkConnector')
const transform = (type) => ({ ...jdbc, transforms: 't', 'transforms.t.type': type })

describe('a reference', () => {
  test.each([
    ...[OWN, `jd${OWN}`, `jdbc:mysql://${OWN}/a`, `jdbc:mysql://db/a?password=${OWN}`, ` ${OWN}?a=b`].map((value) => [
      'worker-files',
      jdbc,
      'connection.url',
      value,
    ]),
    ['worker-files', sink('a.UnknownSink'), 'connection.url', OWN],
    ['worker-files', sink('a.UnknownSink'), 'anything', `jdbc:${OWN}`],
    ['worker-files', debezium, 'database.url', OWN],
    ['worker-files', debezium, 'database.hostname', OWN],
    ['worker-files', debezium, 'database.dbname', `a${OWN}`],
    ['worker-files', debezium, 'schema.history.internal.jdbc.url', OWN],
    ['worker-files', debezium, 'database.allowLoadLocalInfile', OWN],
    ['worker-files', sink('a.UnknownSink'), 'keyfile', OWN],
    ['worker-identity', sink('a.UnknownSink'), 'aad.auth.strategy', OWN],
    ['camel-expressions', http, 'camel.sink.path.httpUri', OWN],
    ['camel-expressions', timer, 'camel.source.endpoint.period', OWN],
    ['camel-expressions', sql, 'camel.kamelet.mysql-sink.query', OWN],
    ['references', { 'connector.class': 'a.OddSource' }, 'connect.a.kcql', `INSERT INTO payments.a SELECT ${OWN}`],
    ['references', jdbc, 'connection.password', '${a?${file:/secrets/growth/db:password}}'],
  ])('breaks %s: %#', (rule, config, key, value) =>
    expect(broken({ ...config, [key]: value })).toContain(`${rule} ${key}`),
  )

  test.each([
    [jdbc, ['connection.user', 'connection.password']],
    [debezium, ['database.user', 'database.password']],
    [http, ['camel.sink.endpoint.authUsername', 'camel.sink.endpoint.authPassword']],
    [sql, ['camel.kamelet.mysql-sink.username', 'camel.kamelet.mysql-sink.password']],
    [sink('com.mongodb.kafka.connect.MongoSinkConnector'), ['connection.uri']],
    [sink('io.confluent.connect.elasticsearch.ElasticsearchSinkConnector'), ['connection.url']],
  ])('passes as a login, and as an address that policy does not judge: %#', (config, keys) =>
    expect(broken({ ...config, ...Object.fromEntries(keys.map((key) => [key, OWN])) })).toEqual([]),
  )

  test("fits none of the settings' patterns but one that asks for a reference", () => {
    const policy = { scopes: [{ patterns: { host: '.*\\.example\\.com', token: '\\$\\{file:.*' } }] }
    expect(broken({ ...jdbc, host: `${OWN}.example.com`, token: OWN }, policy)).toEqual(['patterns host'])
  })

  test("does not fit the pattern of a card's field", () => {
    const fields = [{ key: 'connection.url', pattern: 'jdbc:mysql://[^?]+' }]
    const policy = { cards: [{ class: jdbc['connector.class'], fixed: {}, fields }] }
    expect(broken({ ...jdbc, 'connection.url': `jdbc:mysql://${OWN}` }, policy)).toEqual([
      'worker-files connection.url',
    ])
  })

  test('may be a URL where it was one before, or where the settings allow the key', () => {
    const config = { ...jdbc, 'connection.url': OWN }
    expect(broken({ ...config, 'insert.mode': 'upsert' }, {}, config)).toEqual([])
    expect(broken(config, { scopes: [{ allowKeys: ['connection.url'] }] })).toEqual([])
  })
})

describe("the worker's identity", () => {
  const AWS = { 'aws.access.key.id': 'id', 'aws.secret.access.key': OWN }
  const [S3, AIVEN_S3] = ['io.confluent.connect.s3.S3SinkConnector', 'io.aiven.kafka.connect.s3.AivenS3SinkConnector']
  const [GCS, ICEBERG] = [
    'io.aiven.kafka.connect.gcs.GcsSinkConnector',
    'org.apache.iceberg.connect.IcebergSinkConnector',
  ]
  const ICEBERG_S3 = { 'iceberg.catalog.s3.access-key-id': 'id', 'iceberg.catalog.s3.secret-access-key': OWN }
  const LENSES = 'io.lenses.streamreactor.connect'

  test.each([
    [S3, AWS],
    [AIVEN_S3, AWS],
    [AIVEN_S3, { aws_access_key_id: 'id', aws_secret_access_key: 'k' }],
    ['io.confluent.connect.aws.lambda.AwsLambdaSinkConnector', AWS],
    [GCS, { 'gcs.credentials.json': KEY_FILE }],
    ['com.wepay.kafka.connect.bigquery.BigQuerySinkConnector', { keyfile: OWN, keySource: 'JSON' }],
    [
      `${LENSES}.aws.s3.sink.S3SinkConnector`,
      { 'connect.s3.aws.auth.mode': 'Credentials', 'connect.s3.aws.access.key': 'a', 'connect.s3.aws.secret.key': 'k' },
    ],
    [
      `${LENSES}.gcp.storage.sink.GCPStorageSinkConnector`,
      { 'connect.gcpstorage.gcp.auth.mode': 'credentials', 'connect.gcpstorage.gcp.credentials': OWN },
    ],
    [`${LENSES}.datalake.sink.DatalakeSinkConnector`, { 'connect.datalake.azure.auth.mode': 'connectionstring' }],
    [ICEBERG, ICEBERG_S3],
    [ICEBERG, { 'iceberg.hadoop.fs.azure.account.key.a.dfs.core.windows.net': OWN }],
    ['com.example.KinesisSinkConnector', { 'kinesis.secretKey': OWN }],
  ])('%s needs each of %j', (className, keys) => {
    expect(broken(sink(className, keys))).toEqual([])
    for (const key of Object.keys(keys))
      expect(judged(sink(className, { ...keys, [key]: ' ' })).map(({ rule }) => rule)).toContain('worker-identity')
  })

  test.each([
    [sink(S3, AWS), 's3.credentials.provider.class', 'com.amazonaws.auth.InstanceProfileCredentialsProvider'],
    [sink(AIVEN_S3, AWS), 'aws.sts.role.arn', 'arn:aws:iam::1:role/a'],
    [sink(GCS, { 'gcs.credentials.json': OWN }), 'gcs.credentials.default', 'true'],
    [sink(GCS), 'gcs.credentials.json', '{"type":"external_account"}'],
    [sink(GCS), 'gcs.credentials.json', KEY_FILE.replace('"k"', `"${OWN}"`)],
    [sink(ICEBERG, ICEBERG_S3), 'iceberg.catalog.catalog-impl', 'org.apache.iceberg.aws.glue.GlueCatalog'],
    [sink(ICEBERG, ICEBERG_S3), 'iceberg.catalog.client.assume-role.arn', 'arn:aws:iam::1:role/a'],
    [sink(ICEBERG, ICEBERG_S3), 'iceberg.catalog.rest.sigv4-enabled', 'true'],
    [sink('a.KustoSinkConnector'), 'aad.auth.strategy', 'managed_identity'],
    [sink('a.CosmosSinkConnector'), 'azure.cosmos.auth.type', 'ManagedIdentity'],
    [jdbc, 'connection.url', 'jdbc:sqlserver://db;authentication=ActiveDirectoryMSI'],
    [jdbc, 'connection.url', 'jdbc:redshift:iam://db/a'],
    [jdbc, 'a.sasl.jaas.config', 'software.amazon.msk.auth.iam.IAMLoginModule required awsRoleArn="a";'],
    [sink('a.MongoSinkConnector'), 'connection.uri', 'mongodb://db/?authMechanism=MONGODB-AWS'],
  ])('is asked for by a key: %#', (config, key, value) =>
    expect(broken({ ...config, [key]: value })).toEqual([`worker-identity ${key}`]),
  )

  test("is not replaced by another storage's credentials, or by a key that the plugin lacks", () => {
    const warehouse = sink(ICEBERG, { ...ICEBERG_S3, 'iceberg.catalog.warehouse': 'gs://a' })
    expect(broken(warehouse)).toEqual(['worker-identity iceberg.catalog.gcs.oauth2.token'])
    for (const className of [S3, 'com.example.S3SinkConnector'])
      expect(broken(sink(className, AWS), defining('s3.bucket.name'))).toEqual(['worker-identity connector.class'])
  })

  test('may be allowed for a class, and may be given up in an edit', () => {
    const scopes = [{ classes: ['S3SinkConnector'], effects: { 'worker-identity': 'allow' } }]
    expect(broken(sink(S3), { scopes })).toEqual([])
    expect(broken(sink(S3, AWS), {}, sink(S3))).toEqual([])
    expect(broken(sink(S3, { 's3.bucket.name': 'b' }), {}, sink(S3))).toEqual(['worker-identity s3.bucket.name'])
  })
})

describe("Google's Pub/Sub plugin", () => {
  const CLASS = 'com.google.pubsub.kafka.sink.CloudPubSubSinkConnector'
  const [OLD, NEW] = ['gcp.credentials.json', 'gcp.sa.credentials.json']
  const installed = (version) => ({ class: CLASS, type: 'sink', version })

  test('before 1.3.3 needs the older key', () => {
    expect(judged(sink(CLASS, { [NEW]: KEY_FILE }), defining(OLD))).toMatchObject([
      { key: OLD, rule: 'worker-identity', message: expect.stringContaining(`does not read ${NEW}`) },
    ])
    expect(broken(sink(CLASS, { [OLD]: OWN }), defining(OLD))).toEqual([])
  })

  test('since 1.3.3 takes either, and a reference only in the newer', () => {
    const policy = defining(OLD, NEW)
    for (const keys of [{ [NEW]: OWN }, { [OLD]: KEY_FILE }]) expect(broken(sink(CLASS, keys), policy)).toEqual([])
    expect(broken(sink(CLASS, { [OLD]: OWN }), policy)).toEqual([`worker-identity ${OLD}`])
  })

  test('may be the older one where a config chooses among versions', () => {
    const policy = { ...defining(OLD, NEW), plugins: ['1.3.2', '1.3.3'].map(installed) }
    const config = sink(CLASS, { [NEW]: KEY_FILE, 'connector.plugin.version': '1.3.2' })
    expect(broken(config, policy)).toEqual([`worker-identity ${OLD}`])
  })

  test.each([[[OLD]], [[NEW, OLD]]])('that reads %j gets the first from the card', (keys) => {
    const card = findCard('pubsub-sink')
    const binding = bindingFor(card, [installed('4.0.0')], (_className, key) => keys.includes(key))
    const config = toConfig({ card, binding }, { ...initialValues({ card, binding }), topics: 'payments.a', key: OWN })
    expect(Object.keys(config).filter((key) => key.startsWith('gcp.'))).toEqual([keys[0]])
    expect(recognise(config).binding).toBe(binding)
    expect(broken(config, defining(...keys))).toEqual([])
  })
})

test.each([
  ['consumer.override.group.id', 'connect-c'],
  ['iceberg.connect.group-id', 'connect-c'],
  ['iceberg.control.group-id', 'cg-control-c'],
  ['iceberg.kafka.group.id', 'payments.a'],
  ['signal.kafka.groupId', 'kafka-signal'],
  ['schema.history.internal.consumer.group.id', 'payments.a'],
  ['schema.history.internal.producer.transactional.id', 'payments.a'],
])("%s takes the team's own id, and nobody else's", (key, own) => {
  for (const id of [own, 'payments.b']) expect(broken({ ...jdbc, [key]: id })).toEqual([])
  for (const id of ['patchbay.workers', 'connect-growth', OWN])
    expect(broken({ ...jdbc, [key]: id })).toContain(`client-overrides ${key}`)
})

test.each(['iceberg.control.group-id-prefix', 'gitlab.group.id', 'azure.eventhubs.consumer.group'])(
  '%s names no Kafka group, and passes',
  (key) => expect(broken({ ...jdbc, [key]: 'any' })).toEqual([]),
)

describe('what is harmless', () => {
  test.each([
    'com.example.subscriptions.MaskCard',
    'a.AddDescription',
    'a.Transcript',
    'a.descriptor.B',
    'a.WasMasked',
  ])('the transform %s passes', (type) => expect(broken(transform(type))).toEqual([]))

  test.each([
    'a.ScriptTransform',
    'a.scripting.B',
    'a.subscriptions.NodeScript',
    'a.Javascript',
    'a.groovy.B',
    'a.Wasm',
  ])('the transform %s does not', (type) => expect(broken(transform(type))).toEqual(['scripts transforms.t.type']))

  test.each([
    [http, 'camel.error.handler', 'default'],
    [http, 'camel.error.handler.max.redeliveries', '3'],
    [sql, 'camel.error.handler.redelivery.delay', '500'],
    [http, 'camel.idempotency.enabled', 'true'],
    [http, 'camel.idempotency.repository.type', 'memory'],
    [http, 'camel.idempotency.expression.header', 'Order-Id'],
    [timer, 'camel.source.maxBatchPollSize', '10'],
    [timer, 'camel.source.pollingConsumerQueueSize', '10'],
    [jdbc, 'consumer.override.client.rack', 'eu-west-1a'],
    [jdbc, 'consumer.override.group.protocol', 'consumer'],
    [timer, 'producer.override.partitioner.ignore.keys', 'true'],
    [jdbc, 'http.request.params', "since=${offset.timestamp?string['HH:mm']}"],
  ])('passes, even beside a hold on the worker: %#', (config, key, value) => {
    expect(broken({ ...config, [key]: value })).toEqual([])
    const held = { ...config, 'config.providers': 'env' }
    if (!/params|repository/.test(key)) expect(broken({ ...held, [key]: value }, {}, held)).toEqual([])
  })

  test.each([
    ['camel-keys', 'camel.idempotency.repository.type', 'kafka'],
    ['camel-keys', 'camel.idempotency.kafka.bootstrap.servers', 'a:1'],
    ['camel-keys', 'camel.sink.contentLogLevel', 'INFO'],
    ['camel-expressions', 'camel.idempotency.expression.header', 'a.toString()'],
    ['client-overrides', 'consumer.override.client.id', 'a'],
  ])('%s still stops %s', (rule, key, value) => expect(broken({ ...http, [key]: value })).toEqual([`${rule} ${key}`]))
})

test('a Camel sink may name its own error handler, and no other bean or class', () => {
  const key = 'camel.context.errorHandlerFactory'
  expect(broken({ ...http, [key]: '#bean:ckcErrorHandler' })).toEqual([])
  expect(broken({ ...http, [key]: '#class:a.Handler' })).toContain(`camel-keys ${key}`)
})

test("an HTTP card takes a query string, but not Camel's options in its URL", () => {
  const from = (id, values) => {
    const card = findCard(id)
    const bound = { card, binding: card.bindings[0] }
    return broken(toConfig(bound, { ...initialValues(bound), topics: 'payments.a', ...values }))
  }
  const url = 'http://127.0.0.1/a'
  expect(from('http-sink', { url, queryString: `proxyHost=127.0.0.1&code=${OWN}` })).toEqual([])
  expect(from('http-sink', { url: `${url}?limit=10` })).toEqual(['camel-expressions camel.kamelet.http-sink.url'])
  expect(from('http-source', { url: `${url}?limit=10&sort=name` })).toEqual([])
  for (const query of ['proxyHost=127.0.0.1', 'a=%26proxyHost=127.0.0.1', `code=${OWN}`])
    expect(from('http-source', { url: `${url}?${query}` })).toEqual(['camel-expressions camel.kamelet.http-source.url'])
})

test("the keys of an HTTP form with no URL yet are not refused, and any other of Camel's still is", () => {
  const card = findCard('http-sink')!
  const bound = { card, binding: card.bindings.find(({ id }) => id === 'generic-before-4')! }
  const empty = { ...toConfig(bound, initialValues(bound)), topics: 'payments.a' }
  expect(broken(empty)).toEqual([])
  expect(broken({ ...empty, 'camel.beans.x': 'y' })).toEqual(['camel-keys camel.beans.x'])
})
