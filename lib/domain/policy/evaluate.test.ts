import { describe, expect, test } from 'vitest'
import { policySchema } from '@/lib/adapters/settings/policy'
import { fieldsOf } from '@/lib/domain/catalog/card'
import { CARDS } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { companionsOf } from '@/lib/domain/catalog/mirror/companions'
import { fillIn } from '@/lib/domain/catalog/mirror/fill-in'
import { findSecrets } from '@/lib/domain/secrets/secrets'
import { evaluatePolicy, evaluateChange, policyInput } from './evaluate'
import { RULES } from './rule'
import { evaluateQuotas, usageOf } from './rules/quotas'

const SMT = 'org.apache.kafka.connect.transforms'
const UNWRAP = 'io.debezium.transforms.ExtractNewRecordState'
const PLAIN = 'org.apache.kafka.common.security.plain.PlainLoginModule'
const [OWN, THEIRS] = ['${file:/secrets/payments/db:password}', '${file:/secrets/growth/db:password}']
const KEY_FILE = JSON.stringify({ type: 'service_account', client_email: 'a@example.com', private_key: 'k' })
const kafkaClusters = {
  east: { brokers: ['east:9092'], properties: { 'sasl.jaas.config': '${file:/platform/east:jaas}' } },
  west: { brokers: ['west:9092'], properties: { 'ssl.truststore.location': '/etc/west.jks', 'ssl.key.password': 'p' } },
}
const POLICY = {
  cluster: 'dev',
  plugins: [
    { class: 'org.apache.kafka.connect.file.FileStreamSinkConnector', type: 'sink', version: null },
    { class: 'io.debezium.transforms.ContentBasedRouter', type: 'transformation', version: null },
  ],
  definition: (className) => (className.endsWith('JdbcSourceConnector') ? [{ name: 'topic.prefix' }] : undefined),
  teams: new Map([
    [
      'payments',
      { topicPrefixes: ['payments.'], readPrefixes: ['shared.'], secretPrefixes: ['file:/secrets/payments/'] },
    ],
  ]),
  kafkaClusters,
  cards: [],
  internalTopics: ['patchbay.dev.connectors', 'patchbay.status', 'audit.*'],
  forbidLiteralSecrets: false,
  scopes: [],
}

const timer = {
  'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector',
  topics: 'payments.ticks',
  'camel.source.component': 'timer',
  'camel.source.path.timerName': 'tick',
  'camel.source.endpoint.period': '1000',
}
const jdbc = {
  'connector.class': 'io.confluent.connect.jdbc.JdbcSourceConnector',
  'connection.url': 'jdbc:mysql://db:3306/shop?useSSL=true',
  'connection.password': OWN,
  'topic.prefix': 'payments.db-',
  mode: 'incrementing',
}
const s3 = {
  'connector.class': 'io.confluent.connect.s3.S3SinkConnector',
  topics: 'payments.a, shared.b',
  's3.bucket.name': 'archive',
  'aws.access.key.id': OWN,
  'aws.secret.access.key': OWN,
  'topics.dir': 'raw',
  'storage.class': 'io.confluent.connect.s3.storage.S3Storage',
  'format.class': 'io.confluent.connect.s3.format.parquet.ParquetFormat',
  'partitioner.class': 'io.confluent.connect.storage.partitioner.DailyPartitioner',
}
const debezium = {
  'connector.class': 'io.debezium.connector.mysql.MySqlConnector',
  'database.hostname': 'db',
  'database.password': 'literal',
  'topic.prefix': 'payments',
  'heartbeat.interval.ms': '5000',
  'schema.history.internal.kafka.topic': 'payments.history',
  'schema.history.internal.kafka.bootstrap.servers': 'kafka:9092',
  'schema.history.internal.producer.sasl.jaas.config': `${PLAIN} required username="u" password="${OWN}";`,
}
const kamelet = (name, kind, keys) => ({
  'connector.class': `org.apache.camel.kafkaconnector.${name.replaceAll('-', '')}${kind.toLowerCase()}.Camel${name[0].toUpperCase()}${name.slice(1).replaceAll('-', '')}${kind.toLowerCase()}${kind}Connector`,
  topics: 'payments.a',
  ...Object.fromEntries(
    Object.entries(keys).map(([key, value]) => [`camel.kamelet.${name}-${kind.toLowerCase()}.${key}`, value]),
  ),
})
const pubsub = { 'connector.class': 'com.google.pubsub.kafka.sink.CloudPubSubSinkConnector', topics: 'payments.a' }
const fileSink = { 'connector.class': 'FileStreamSink', topics: 'payments.a', file: '/data/a' }
const mirror = fillIn(
  {
    'connector.class': 'org.apache.kafka.connect.mirror.MirrorSourceConnector',
    'source.cluster.alias': 'east',
    'target.cluster.alias': 'west',
    topics: 'payments.orders,payments\\.eu\\..*',
  },
  kafkaClusters,
)
const smt = (type, keys = {}) => ({
  transforms: 't',
  'transforms.t.type': type,
  ...Object.fromEntries(Object.entries(keys).map(([key, value]) => [`transforms.t.${key}`, value])),
})
const router = (regex, replacement, more = {}) => smt(`${SMT}.RegexRouter`, { regex, replacement, ...more })
const byPattern = (pattern) => ({ ...s3, topics: '', 'topics.regex': pattern })

const candidate = (config) => ({ name: 'c', team: 'payments', config, secretKeys: findSecrets(config, new Set()) })
const brief = (violations) => violations.map(({ key, rule, effect }) => `${effect} ${rule} ${key}`)
function change(before, after, policy = {}, others = []) {
  const surroundings = { ...POLICY, ...policy }
  const used = () => others.map((each) => usageOf('payments', each))
  return brief([
    ...evaluateChange(surroundings, candidate(after), before),
    ...evaluateQuotas(policyInput(surroundings, candidate(after)), before, used),
  ])
}
const create = (config, policy = {}, others = []) => change(undefined, config, policy, others)
const rules = (...list) => ({ scopes: policySchema.parse({ rules: list }).rules })

/** A rule, a config, and the key and value that make the config break it. Without a value, the key is only blamed. */
const BROKEN = [
  ['classes', fileSink, 'connector.class'],
  ['classes', kamelet('exec', 'Sink', { executable: 'true' }), 'connector.class'],
  ['scripts', { ...s3, ...smt('ContentBasedRouter') }, 'transforms.t.type'],
  ['scripts', { ...s3, ...smt('Filter', { language: 'jsr223.groovy' }) }, 'transforms.t.type'],
  ['loaded-classes', debezium, 'schema.history.internal.producer.interceptor.classes', 'a.B'],
  ['loaded-classes', mirror, 'replication.policy.class', 'a.B'],
  ['login-modules', debezium, 'x.sasl.jaas.config', 'com.sun.security.auth.module.JndiLoginModule required;'],
  ['login-modules', debezium, 'x.sasl.jaas.config', `${PLAIN} required; a.B required;`],
  ['login-modules', debezium, 'x.sasl.jaas.config', OWN],
  ['login-modules', debezium, 'x.sasl.oauthbearer.token.endpoint.url', 'file:///a'],
  ['client-overrides', timer, 'producer.override.bootstrap.servers', 'a:1'],
  ['client-overrides', s3, 'consumer.override.group.id', 'growth.readers'],
  ['config-providers', s3, 'value.converter.config.providers', 'env'],
  ['worker-files', debezium, 'database.sslkey', '/a'],
  ['worker-files', debezium, 'signal.file', '/a'],
  ['worker-files', jdbc, 'connection.url', 'jdbc:mysql://db/a?autoDeserialize=false&autoDeserialize=true'],
  ['worker-files', debezium, 'database.allowLoadLocalInfile', 'true'],
  ['worker-files', jdbc, 'connection.url', 'jdbc:mysql://db/a?allowLoadLocal%49nfile=true'],
  ['worker-files', jdbc, 'connection.url', 'jdbc:sqlite:/a'],
  ['worker-files', kamelet('sftp', 'Sink', {}), 'camel.kamelet.sftp-sink.privateKeyFile', '/a'],
  ['worker-files', kamelet('mysql', 'Sink', {}), 'camel.kamelet.mysql-sink.query', 'file:/a'],
  ['worker-identity', pubsub, 'gcp.sa.credentials.json'],
  ['worker-identity', pubsub, 'gcp.credentials.json', '{"type":"external_account"}'],
  ['worker-identity', kamelet('aws-s3', 'Sink', {}), 'camel.kamelet.aws-s3-sink.useDefaultCredentialsProvider', 'true'],
  ['camel-keys', timer, 'camel.source.url', 'timer:x'],
  ['camel-keys', timer, 'camel.source.component', 'exec'],
  ['camel-keys', timer, 'camel.beans.x', 'y'],
  ['camel-keys', kamelet('log', 'Sink', {}), 'camel.sink.url', 'log:x'],
  ...['{{sys:x}}', '${body}', '#class:a.B', 'a?b=c'].map((value) => [
    'camel-expressions',
    timer,
    'camel.source.path.timerName',
    value,
  ]),
  ...['RAW(#class:a.B)', 'RAW{ #bean:a}', 'a&b=c', 'RAW(a)&b=RAW(c)', 'RAW(http://a/?b=c)'].map((value) => [
    'camel-expressions',
    kamelet('aws-s3', 'Sink', {}),
    'camel.kamelet.aws-s3-sink.keyName',
    value,
  ]),
  ['camel-expressions', kamelet('mysql', 'Sink', {}), 'camel.kamelet.mysql-sink.query', '%257B%257Bsys:x}}'],
  ['worker-files', kamelet('mysql', 'Sink', {}), 'camel.kamelet.mysql-sink.query', '%2566ile:/a'],
  ['worker-files', kamelet('mysql', 'Source', {}), 'camel.kamelet.mysql-source.consumedQuery', 'RAW(file:/a)'],
  ['mirror-clusters', mirror, 'source.consumer.security.protocol', 'SASL_PLAINTEXT'],
  ...[THEIRS, '${file:/secrets/payments/../growth/db:a}', `${OWN}\${env:HOME}`].map((value) => [
    'references',
    jdbc,
    'connection.password',
    value,
  ]),
  ['references', timer, 'topics', `payments.${OWN}`],
  ...['patchbay.status', 'connect-configs', 'acme-connect-offsets', 'audit.a'].map((value) => [
    'internal-topics',
    s3,
    'topics',
    value,
  ]),
  ['internal-topics', byPattern('.*'), 'topics.regex'],
  ['internal-topics', byPattern('payments\\.a|patch.*'), 'topics.regex'],
  ['internal-topics', { ...timer, ...router('.*', 'patchbay.dev.connectors') }, 'transforms.t.replacement'],
  ...['growth.a', 'payments.a,shared.a', ''].map((value) => ['write-topics', timer, 'topics', value]),
  ['write-topics', jdbc, 'topic.prefix', 'payments'],
  ['write-topics', s3, 'errors.deadletterqueue.topic.name', 'growth.dead'],
  ['write-topics', s3, 'reporter.result.topic.name', '${connector}-success'],
  ['write-topics', debezium, 'schema.history.internal.kafka.topic', 'history'],
  ['write-topics', debezium, 'topic.heartbeat.prefix', 'growth'],
  ['write-topics', { ...timer, ...router('payments(.*)', 'growth$1') }, 'transforms.t.replacement'],
  ['write-topics', { ...timer, ...router('(payments).*?', '$1-eu') }, 'transforms.t.replacement'],
  ['write-topics', { ...debezium, ...router('([^.]+)\\.([^.]+)\\.([^.]+)', '$3') }, 'transforms.t.replacement'],
  ['write-topics', { ...jdbc, ...router('.*', 'payments.a', { predicate: 'p' }) }, 'topic.prefix', 'db-'],
  [
    'write-topics',
    { ...timer, ...smt(`${SMT}.TimestampRouter`) },
    'transforms.t.topic.format',
    '${timestamp}-${topic}',
  ],
  [
    'write-topics',
    { ...debezium, ...smt('io.debezium.transforms.outbox.EventRouter') },
    'transforms.t.route.topic.replacement',
  ],
  ['write-topics', { ...timer, ...smt('io.confluent.connect.transforms.ExtractTopic$Value') }, 'transforms.t.type'],
  ['write-topics', { ...debezium, ...smt(UNWRAP) }, 'transforms.t.route.by.field', 'destination'],
  ['write-topics', mirror, 'topics', 'shared.rates'],
  ['read-topics', s3, 'topics', 'growth.a'],
  ['read-topics', debezium, 'signal.kafka.topic', 'growth.signals'],
  ...['payments.*', '(payments|growth)\\..*', 'payments\\.?a'].map((value) => [
    'read-topics',
    byPattern(value),
    'topics.regex',
  ]),
  ['unknown-topics', { ...jdbc, 'topic.prefix': '', topics: 'payments.a' }, 'connector.class'],
  ['unknown-topics', { 'connector.class': 'a.OddSource' }, 'connector.class'],
  ['tasks', timer, 'tasks.max', '33'],
  ['tasks', timer, 'tasks.max', '\u0001999'],
  ['camel-expressions', timer, 'camel.source.path.timerName', '\u0001#class:a.B'],
  ['write-topics', { ...jdbc, ...router('\u00a0.*', 'payments.a') }, 'topic.prefix', 'growth.'],
  ...[
    ['t\u0001', 't'],
    ['\u00a0t', '\u00a0t'],
    ['a,', ''],
  ].map(([transforms, alias]) => [
    'write-topics',
    { ...timer, transforms, [`transforms.${alias}.type`]: `${SMT}.RegexRouter`, [`transforms.${alias}.regex`]: '.*' },
    `transforms.${alias}.replacement`,
    'growth.a',
  ]),
  ['tasks', timer, 'tasks.max', '٩٩'],
  ['tasks', timer, 'tasks.max.enforce', 'false'],
  ['logged-records', s3, 'errors.log.include.messages', 'true'],
]

describe('the default policy', () => {
  test.each(BROKEN.map(([rule, config, key, value]) => ({ rule, config, key, value })))(
    '$rule stops $key = $value',
    ({ rule, config, key, value }) => {
      const effect = ['read-topics', 'unknown-topics'].includes(rule) ? 'review' : 'refuse'
      expect(create(value === undefined ? config : { ...config, [key]: value })).toContain(`${effect} ${rule} ${key}`)
    },
  )

  test('has a config above for each of its rules', () => {
    const added = ['required-keys', 'allowed-values', 'patterns', 'name-prefixes', 'quotas']
    expect(new Set([...BROKEN.map(([rule]) => rule), ...added])).toEqual(new Set(RULES))
  })

  test.each(
    Object.entries({
      timer,
      jdbc,
      s3,
      debezium,
      mirror,
      ...Object.fromEntries(companionsOf('mirror', mirror).map(({ name, config }) => [name, config])),
      'unknown keys and tuning': { ...timer, note: 'a', constructor: 'b', 'producer.override.linger.ms': '5' },
      "the team's consumer group": { ...s3, 'consumer.override.group.id': 'payments.archive' },
      "a sink's router and placeholder": { ...s3, ...router('.*\\.(.*)', '$1'), 'table.name.format': 'k_${topic}' },
      'a pattern within its rights': byPattern('^(payments\\.|shared[.]).*'),
      'a route from a foreign name': { ...jdbc, 'topic.prefix': 'db-', ...router('db-(.*)', 'payments.$1') },
      'a route that drops the schema': { ...debezium, ...router('([^.]+)\\.([^.]+)\\.([^.]+)', '$1.$3') },
      'a route that adds a suffix': { ...jdbc, ...router('(.*)', '$1-v2') },
      'an unwrapped record': { ...debezium, ...smt(UNWRAP) },
      'a driver option switched off': { ...jdbc, 'connection.url': 'jdbc:mysql://db/a?allowLoadLocalInfile=false&a=b' },
      'a route by time': { ...jdbc, ...smt(`${SMT}.TimestampRouter`) },
      'an outbox': {
        ...debezium,
        ...smt('io.debezium.transforms.outbox.EventRouter', { 'route.topic.replacement': 'payments.${routedByValue}' }),
      },
      'a Kamelet without a card': kamelet('slack', 'Sink', { channel: '#alerts', webhookUrl: OWN }),
      'a Kamelet source without a card that waits for Kafka': {
        ...kamelet('minio', 'Source', {}),
        'camel.main.jmxManagementRegisterRoutesCreateByKamelet': 'true',
      },
      'MSK IAM': {
        ...debezium,
        'x.sasl.jaas.config': 'software.amazon.msk.auth.iam.IAMLoginModule required;',
        'x.sasl.client.callback.handler.class': 'software.amazon.msk.auth.iam.IAMClientCallbackHandler',
      },
    }),
  )('lets %s through', (_title, config) => expect(create(config)).toEqual([]))

  test('judges names that routers keep doubling, and thousands of patterns', () => {
    const aliases = Array.from({ length: 60 }, (_, index) => `t${index}`)
    const steps = aliases.flatMap((alias) => [
      [`transforms.${alias}.type`, `${SMT}.TimestampRouter`],
      [`transforms.${alias}.topic.format`, '${topic}${topic}'],
    ])
    expect(create({ ...timer, transforms: aliases.join(), ...Object.fromEntries(steps) })).toEqual([])
    expect(create({ ...mirror, topics: '.*,'.repeat(2000) })).toContain('refuse write-topics topics')
  })

  test('quotes no secret', () => {
    const config = { ...timer, 'camel.source.endpoint.password': '#hunter2${a:hunter2}', 'sasl.jaas.config': 'hunter2' }
    const violations = evaluatePolicy(POLICY, candidate(config))
    expect(violations).toHaveLength(4)
    expect(JSON.stringify(violations)).not.toContain('hunter2')
  })
})

describe.each(CARDS.flatMap((card) => card.bindings.map((binding) => [card.id, binding.id, { card, binding }])))(
  '%s on its %s binding',
  (_card, _binding, bound) => {
    const fields = fieldsOf(bound)
    const SAMPLES = {
      topics: 'payments.a',
      topicPrefix: 'payments.a',
      source: 'east',
      target: 'west',
      url: 'https://a.example/b',
    }
    const sample = ({ id, kind, choices }) =>
      SAMPLES[id] ??
      choices?.[0].value ??
      { 'key-file': KEY_FILE, number: '1', switch: 'true', secret: OWN }[kind] ??
      'abc'
    const initial = initialValues(bound)
    const values = Object.fromEntries(
      fields.map((field) => [field.id, field.adminOnly ? '' : initial[field.id] || sample(field)]),
    )
    const judged = (more) => create(fillIn(toConfig(bound, { ...values, ...more }), kafkaClusters))

    test("passes with the team's topics and each open choice, and not with what is for admins", () => {
      expect(judged({})).toEqual([])
      const forAdmins = Object.fromEntries(
        fields.filter((each) => each.adminOnly && each.when).map(({ id }) => [id, 'a:1']),
      )
      for (const { id, adminOnly, when, choices = [] } of fields) {
        if (adminOnly && !when) expect(judged({ [id]: 'a:1' }), id).not.toEqual([])
        for (const choice of choices) {
          if (choice.adminOnly) expect(judged({ ...forAdmins, [id]: choice.value }), choice.value).not.toEqual([])
          else expect(judged({ [id]: choice.value }), choice.value).toEqual([])
        }
      }
    })
  },
)

describe('an edit', () => {
  const borrowed = { ...jdbc, 'connection.password': THEIRS }
  const exec = kamelet('exec', 'Sink', { executable: 'true' })
  const scripted = { ...s3, ...smt('io.debezium.transforms.Filter', { condition: 'true' }) }

  test.each([
    [fileSink, { 'tasks.max': '2', topics: 'payments.b', 'consumer.override.max.poll.records': '9' }],
    [borrowed, { mode: 'bulk', 'poll.interval.ms': '9' }],
    [borrowed, { 'connection.password': OWN, 'connection.url': 'jdbc:mysql://other/a' }],
    [{ ...timer, 'camel.source.url': 'timer:x' }, { 'camel.source.endpoint.period': '5' }],
    [
      { ...timer, topics: 'legacy', 'tasks.max': '99' },
      { topics: 'legacy,payments.a', 'tasks.max': '50' },
    ],
    [{ ...s3, topics: 'growth.a' }, { topics: 'payments.a,growth.a' }],
    [mirror, { topics: 'payments.b' }],
    [
      kamelet('aws-s3', 'Source', { useDefaultCredentialsProvider: 'true' }),
      { 'camel.main.jmxManagementRegisterRoutesCreateByKamelet': 'true' },
    ],
    [
      kamelet('aws-s3', 'Sink', { useDefaultCredentialsProvider: 'true' }),
      { 'camel.error.handler.max.redeliveries': '5', 'camel.context.errorHandlerFactory': '#bean:ckcErrorHandler' },
    ],
  ])('that introduces nothing passes: %#', (before, edit) => expect(change(before, { ...before, ...edit })).toEqual([]))

  test.each([
    ['classes', fileSink, 'file', '/etc/a'],
    ['classes', exec, 'camel.kamelet.exec-sink.executable', 'false'],
    ['scripts', scripted, 'transforms.t.condition', 'false'],
    ['references', borrowed, 'connection.url', 'jdbc:mysql://other/a'],
    ['references', borrowed, 'note', THEIRS],
    ['worker-identity', pubsub, 'cps.project', 'other'],
    ['mirror-clusters', mirror, 'source.cluster.bootstrap.servers', 'other:9092'],
    ['mirror-clusters', mirror, 'admin.bootstrap.servers', 'other:9092'],
    ['tasks', { ...timer, 'tasks.max': '50' }, 'tasks.max', '51'],
    ['write-topics', { ...timer, topics: 'legacy' }, 'topics', 'legacy,growth.a'],
  ])('cannot turn what breaks %s to another use: %#', (rule, before, key, value) =>
    expect(change(before, { ...before, [key]: value })).toContain(`refuse ${rule} ${key}`),
  )
})

describe('the settings', () => {
  test('loosen a rule only where cluster, team and class match, and the last entry wins', () => {
    const allow = { effects: { classes: 'allow' } }
    expect(
      create(fileSink, rules({ ...allow, clusters: ['dev'], teams: ['payments'], classes: ['org.apache.*'] })),
    ).toEqual([])
    for (const elsewhere of [{ clusters: ['prod'] }, { teams: ['growth'] }, { classes: ['S3SinkConnector'] }])
      expect(create(fileSink, rules({ ...allow, ...elsewhere }))).toEqual(['refuse classes connector.class'])
    expect(create(fileSink, rules(allow, { effects: { classes: 'review' } }))).toEqual([
      'review classes connector.class',
    ])
    expect(change(fileSink, fileSink, rules({ warnOnly: true }))).toEqual(['warn classes connector.class'])
    expect(create({ ...timer, 'tasks.max': '64' }, rules({ maxTasks: 64 }))).toEqual([])
  })

  test('hold for a value that is encoded for Camel, which may have "&" and "?"', () => {
    const key = 'camel.kamelet.log-sink.level'
    const log = (value) => ({ ...kamelet('log', 'Sink', {}), topics: 'payments.a', [key]: value })
    const policy = rules({ patterns: { [key]: '[^x].*' } })
    expect(create(log('RAW(a&b?)'), policy)).toEqual([])
    expect(create(log('RAW(x)'), policy)).toEqual([`refuse patterns ${key}`])
  })

  test('judge a reference as Connect reads it, which knows none of the escapes for Camel', () => {
    const key = 'camel.kamelet.mysql-sink.query'
    const query = 'SELECT ${file:/secrets/payments/a%257D/../../growth/db:password}'
    const policy = rules({ effects: { 'camel-expressions': 'allow' } })
    expect(create(kamelet('mysql', 'Sink', { query }), policy)).toEqual([`refuse references ${key}`])
  })

  test("allow a key, but not another team's reference in it", () => {
    const [key, policy] = ['camel.source.endpoint.delay', rules({ allowKeys: ['camel.source.endpoint.*'] })]
    expect(create({ ...timer, [key]: '5' }, policy)).toEqual([])
    expect(create({ ...timer, [key]: THEIRS }, policy)).toEqual([
      `refuse camel-expressions ${key}`,
      `refuse references ${key}`,
    ])
  })

  test('add rules, which an older connector may go on breaking', () => {
    const policy = rules({
      requiredKeys: ['owner'],
      allowedValues: { mode: ['bulk'] },
      patterns: { 'connection.url': 'jdbc:postgresql:.*' },
      namePrefixes: ['payments-'],
    })
    expect(create(jdbc, policy)).toEqual([
      'refuse required-keys owner',
      'refuse allowed-values mode',
      'refuse patterns connection.url',
      'refuse name-prefixes name',
    ])
    expect(change(jdbc, { ...jdbc, 'tasks.max': '2' }, policy)).toEqual([])
  })

  test('set quotas, which stop only growth', () => {
    const policy = rules({ quota: { connectors: 2, tasks: 3 } })
    expect(create(timer, policy, [s3])).toEqual([])
    expect(create(timer, policy, [s3, s3])).toEqual(['refuse quotas name'])
    expect(change(timer, { ...timer, note: 'a' }, policy, [s3, s3, s3])).toEqual([])
    expect(change(timer, { ...timer, 'tasks.max': '3' }, policy, [s3])).toEqual(['refuse quotas tasks.max'])
    expect(create(timer, policy, [{ ...s3, 'tasks.max': '\u00013' }])).toEqual(['refuse quotas tasks.max'])
    expect(create(timer, rules({ classes: ['CamelSourceConnector'], quota: { connectors: 1 } }), [s3])).toEqual([])
  })

  test('forbid new literal secrets, even where all else only warns', () => {
    const policy = { ...rules({ warnOnly: true }), forbidLiteralSecrets: true }
    expect(create(debezium, policy)).toEqual(['refuse literal-secrets database.password'])
    expect(change(debezium, { ...debezium, 'database.password': 'new' }, policy)).toHaveLength(1)
    expect(change(debezium, { ...debezium, 'tasks.max': '1' }, policy)).toEqual([])
    expect(create(mirror, policy)).toEqual([])
  })

  test("let a card's fixed values through, but only as the card has them", () => {
    const {
      'connector.class': className,
      'topic.prefix': _prefix,
      ...fixed
    } = { ...jdbc, 'connection.password': THEIRS }
    const policy = { cards: [{ class: className, fixed, fields: [{ key: 'topic.prefix' }] }] }
    const config = { ...jdbc, ...fixed }
    expect(create(config, policy)).toEqual([])
    expect(create({ ...config, 'topic.prefix': 'growth.' }, policy)).toEqual(['refuse write-topics topic.prefix'])
    expect(create({ ...config, 'connection.host': 'other' }, policy)).toEqual(['refuse references connection.host'])
    expect(create({ ...config, 'connection.url': 'jdbc:mysql://b' }, policy)).toEqual([
      'refuse references connection.password',
    ])
  })

  test.each([{ effects: { nonsense: 'allow' } }, { patterns: { a: '(' } }, { teams: [] }])('refuse %j', (rule) =>
    expect(policySchema.safeParse({ rules: [rule] }).success).toBe(false),
  )
})
