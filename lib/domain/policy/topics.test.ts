import { describe, expect, test } from 'vitest'
import { fillIn } from '@/lib/domain/catalog/mirror/fill-in'
import { evaluateChange } from './evaluate'

const kafkaClusters = {
  east: { brokers: ['east:9092'], properties: {} },
  west: { brokers: ['west:9092'], properties: {} },
}
const team = (...topicPrefixes) => ({ topicPrefixes, readPrefixes: [], secretPrefixes: ['file:/payments/'] })
const TEAMS = { payments: team('payments.'), growth: team('growth.') }
const WITH_EU = { ...TEAMS, eu: team('payments-eu.') }

function violations(config, teams = TEAMS, before = undefined) {
  const policy = {
    cluster: 'dev',
    plugins: [],
    definition: () => undefined,
    teams: new Map(Object.entries(teams)),
    kafkaClusters,
    cards: [],
    internalTopics: ['patchbay.dev.connectors', 'audit.*'],
    forbidLiteralSecrets: false,
    scopes: [],
  }
  return evaluateChange(policy, { name: 'c', team: 'payments', config, secretKeys: new Set() }, before)
}
const judged = (...given) => [
  ...new Set(violations(...given).map(({ effect, rule, key }) => `${effect} ${rule} ${key}`)),
]

const source = { 'connector.class': 'com.example.OrdersSourceConnector', topic: 'payments.orders' }
const sink = { 'connector.class': 'com.example.ArchiveSinkConnector', topics: 'payments.orders' }
const jdbc = { 'connector.class': 'io.confluent.connect.jdbc.JdbcSourceConnector', 'topic.prefix': 'db-' }
const mysql = { 'connector.class': 'io.debezium.connector.mysql.MySqlConnector', 'topic.prefix': 'payments' }
const beating = { ...mysql, 'heartbeat.interval.ms': '5000' }
const subscribed = (pattern) => ({ ...sink, topics: '', 'topics.regex': pattern })
const mirror = (keys, kind = 'Source') =>
  fillIn(
    {
      'connector.class': `org.apache.kafka.connect.mirror.Mirror${kind}Connector`,
      'source.cluster.alias': 'east',
      'target.cluster.alias': 'west',
      ...keys,
    },
    kafkaClusters,
  )
const syncing = (groups) =>
  mirror({ topics: 'payments\\.a', groups, 'sync.group.offsets.enabled': 'true' }, 'Checkpoint')

/** Adds a RegexRouter for each pair of pattern and replacement, named `r0`, `r1` and so on. */
const routed = (config, ...pairs) => ({
  ...config,
  transforms: pairs.map((_pair, at) => `r${at}`).join(),
  ...Object.fromEntries(
    pairs.flatMap(([regex, replacement], at) => [
      [`transforms.r${at}.type`, 'org.apache.kafka.connect.transforms.RegexRouter'],
      [`transforms.r${at}.regex`, regex],
      [`transforms.r${at}.replacement`, replacement],
    ]),
  ),
})

describe('a router', () => {
  test('whose pattern cannot be read is told so', () => {
    const [{ message }] = violations(routed(source, ['(?=p)(.*)', '$1']))
    expect(message).toContain("The router's pattern is invalid, or policy cannot read it")
  })

  test.each([
    [source, '[[p]]ayments.*', 'growth.clicks'],
    [source, '[a-z&&p]ayments.*', 'growth.clicks'],
    [source, '(?x) payments .*', 'growth.clicks'],
    [source, '\\p{Lower}+\\..*', 'growth.clicks'],
    [source, '(?=p)(.*)', '$1'],
    [source, '(payments)\\.orders', '$10.a'],
    [mirror({ topics: 'payments\\.a' }), 'east\\.heartbeats', 'growth.clicks'],
    [mysql, '(.*)ments\\.(.*)', '$1.$2'],
    [mysql, '(.*?)\\.?.*', '$1growth.clicks'],
    [mysql, '(payments)(\\..*)?', '$1-eu.cards'],
    [mysql, 'payments|(payments\\.x)', 'growth.clicks'],
    [{ ...beating, 'include.schema.changes': 'false' }, '(payments\\.)?.*', '$1growth.clicks'],
    [{ ...source, 'notification.sink.topic.name': 'payments.notes' }, 'payments\\.notes', 'growth.clicks'],
  ])('cannot lead out of the prefix: %#, %j, %s', (config, regex, replacement) =>
    expect(judged(routed(config, [regex, replacement]))).toEqual(['refuse write-topics transforms.r0.replacement']),
  )

  test.each([
    [beating, '(.*)customers_shard(.*)', '$1customers_all_shards'],
    [beating, '(.*)\\.(.*)\\.(.*)', '$1.$3'],
    [beating, '(?<server>[^.]+)\\.[^.]+\\.(?<table>.+)', '${server}.${table}'],
    [beating, '(?i)(.*)_V\\d+', '$1'],
    [jdbc, 'db-(.+)', 'payments.$1'],
    [source, '(?=p)(.*)', 'payments.$1'],
    [source, 'growth\\..*', 'growth.clicks'],
  ])('may stay within it: %#, %j, %s', (config, regex, replacement) =>
    expect(judged(routed(config, [regex, replacement]))).toEqual([]),
  )

  test("passes as Debezium's own sharding example", () => {
    const keys = {
      transforms: 'shards',
      'transforms.shards.type': 'io.debezium.transforms.ByLogicalTableRouter',
      'transforms.shards.topic.regex': '(.*)customers_shard(.*)',
      'transforms.shards.topic.replacement': '$1customers_all_shards',
    }
    expect(judged({ ...beating, ...keys })).toEqual([])
  })

  test('does not excuse the names that it misses', () => {
    const refused = ['refuse write-topics topic.prefix']
    const query = { ...jdbc, 'topic.prefix': 'growth.clicks', query: 'SELECT 1' }
    expect(judged(routed(query, ['growth\\.clicks(.+)', 'payments.$1']))).toEqual(refused)
    const foreign = { ...mysql, 'topic.prefix': 'growth.clicks' }
    expect(judged(routed(foreign, ['growth\\.clicks\\.(.*)', 'payments.$1']))).toEqual(refused)
    // A table with a line break in its name gets past the first router, and the second takes the break out.
    const steps = [
      ['.*', 'payments.a'],
      ['(?s)(growth\\.clicks).*', '$1'],
    ]
    expect(judged(routed({ ...jdbc, 'topic.prefix': 'growth.clicks' }, ...steps))).toEqual([
      'refuse write-topics transforms.r1.replacement',
    ])
  })

  test("is also what Debezium's regex naming strategy is", () => {
    const naming = (replacement) =>
      judged({ ...mysql, 'topic.regex': '(.*)_shard.*', 'topic.replacement': replacement })
    expect(naming('growth.clicks')).toEqual(['refuse write-topics topic.replacement'])
    expect(naming('$1')).toEqual([])
  })

  test('whose pattern backtracks without end may lead anywhere', () => {
    const config = routed({ ...jdbc, 'topic.prefix': `payments.${'a'.repeat(200)}` }, ['((?:.+)+)+b', '$1'])
    expect(judged(config)).toEqual(['refuse write-topics transforms.r0.replacement'])
  })
})

describe("a sink's pattern", () => {
  test.each(['payments.eu.*', 'payments.orders', 'payments[^x]eu.*', 'payments\\.{0,1}eu'])(
    '%s leaves the prefix',
    (pattern) => expect(judged(subscribed(pattern))).toEqual(['review read-topics topics.regex']),
  )

  test.each(['payments\\.a|[[g]]rowth.*', '(?!x)payments\\..*'])(
    '%s may match anything, and the message says why',
    (pattern) =>
      expect(violations(subscribed(pattern))).toMatchObject([
        { effect: 'refuse', rule: 'internal-topics', message: expect.stringContaining('cannot read this pattern') },
      ]),
  )

  test.each(['payments\\.eu.*', '\\Qpayments.\\E.*', '^payments[.](a|b)\\d{1,3}$'])('%s passes', (pattern) =>
    expect(judged(subscribed(pattern))).toEqual([]),
  )
})

describe("a mirror's list", () => {
  test.each([
    'payments\\.a(,payments\\.b)|.*',
    'payments\\.a[,payments\\.b]|.*',
    'payments\\.a\\Q,payments\\.b\\E|.*',
    '(?i)payments\\.a,payments\\.b',
    'payments.eu.*',
  ])('is read as Kafka joins it: %s', (list) => {
    expect(judged(mirror({ topics: list }))).toContainEqual(expect.stringMatching(/^refuse \w+-topics topics$/))
    expect(judged(syncing(list))).toEqual(['refuse mirror-clusters groups'])
  })

  test('may have a bracket that spans items, and very many names', () => {
    expect(judged(mirror({ topics: 'payments\\.(a, b)' }))).toEqual([])
    expect(judged(mirror({ topics: Array.from({ length: 3000 }, (_, at) => `payments.t${at}`).join() }))).toEqual([])
  })

  test("may have a plain name, unless its dots can match someone else's", () => {
    expect(judged(mirror({ topics: 'payments.eu.cards' }))).toEqual([])
    expect(judged(mirror({ topics: 'payments.orders, payments.eu' }), WITH_EU)).toEqual([])
    expect(judged(syncing('payments.readers'), WITH_EU)).toEqual([])
    expect(judged(mirror({ topics: 'payments.eu.cards' }), WITH_EU)).toContain('refuse write-topics topics')
    expect(judged(syncing('payments.eu.readers'), WITH_EU)).toEqual(['refuse mirror-clusters groups'])
    expect(judged(mirror({ topics: 'connect.configs' }), { payments: team('connect.') })).toEqual([
      'refuse internal-topics topics',
    ])
  })

  test('has no plain names beside a router', () => {
    const config = routed(mirror({ topics: 'payments.orders' }), ['east\\.payments_orders', 'growth.clicks'])
    expect(judged(config)).toContain('refuse write-topics transforms.r0.replacement')
    expect(judged(routed(mirror({ topics: 'payments\\.orders' }), ['east\\.(.*)', '$1']))).toEqual([])
  })
})

describe("a name like those of Connect's topics", () => {
  const dashed = { payments: team('payments-') }
  test.each(['connection-status', 'disconnect-status', 'connector-configs', 'connect-account-status'])(
    'passes as payments-%s',
    (name) => expect(judged({ ...source, topic: `payments-${name}` }, dashed)).toEqual([]),
  )
  test.each(['payments-connect-status', 'payments-connect-cluster-configs', 'acme-connect-prod-offsets'])(
    'is refused as %s',
    (topic) => expect(judged({ ...source, topic }, dashed)).toEqual(['refuse internal-topics topic']),
  )
})

describe('a key that names a topic', () => {
  const KEYS = [
    ['refuse write-topics', sink, 'iceberg.control.topic'],
    ['refuse write-topics', sink, 'confluent.topic'],
    ['refuse write-topics', source, 'redo.log.topic.name'],
    ['refuse write-topics', source, 'couchbase.black.hole.topic'],
    ...['response.topic', 'replyTopicName', 'kafka.topic', 'AUDIT_TOPIC', 'transforms.t.topic', 'ack.topic.prefix'].map(
      (key) => ['review unknown-topics', sink, key],
    ),
    ...[
      'couchbase.topic',
      'table.topic.name.template',
      'topic.name.orders',
      'api1.topics',
      'topic.whitelist',
      'topic.rename.format',
      'connect.cosmos.containers.topicmap',
      'mqtt.source.kafka.topic',
    ].map((key) => ['review unknown-topics', source, key]),
  ]
  test.each(KEYS.map(([outcome, config, key]) => ({ outcome, config, key })))(
    'is judged: $key',
    ({ outcome, config, key }) => {
      expect(judged({ ...config, [key]: 'patchbay.dev.connectors' })).toEqual([`refuse internal-topics ${key}`])
      expect(judged({ ...config, [key]: 'growth.clicks' })).toEqual([`${outcome} ${key}`])
      expect(judged({ ...config, [key]: 'payments.control' })).toEqual([])
    },
  )

  test.each(['payments.a;growth.b', '${table}', 'payments.${file:/payments/a:b}'])(
    'cannot hide a name in %s',
    (value) => expect(judged({ ...sink, 'response.topic': value })).toEqual(['review unknown-topics response.topic']),
  )

  test('may have the topic in its own name, or in a query', () => {
    const key = 'neo4j.cdc.topic.growth.clicks.patterns'
    expect(judged({ ...source, [key]: '(:Person)' })).toEqual([`refuse write-topics ${key}`])
    expect(judged({ ...source, 'connect.a.kcql': 'INSERT INTO payments.${file:/payments/a:b}' })).toEqual([
      'refuse references connect.a.kcql',
    ])
  })

  test("need not look like one to be kept from Patchbay's topics", () => {
    expect(judged({ ...sink, channel: 'patchbay.dev.connectors' })).toEqual(['refuse internal-topics channel'])
    expect(judged({ ...source, 'table.include.list': 'audit.log' })).toEqual([])
  })

  test.each([
    [sink, 'iceberg.control.topic', 'control-iceberg'],
    [sink, 'confluent.topic', '_confluent-command'],
    [sink, 'confluent.topic.replication.factor', '3'],
    [sink, 'cps.topic', 'orders'],
    [sink, 'aws.sns.topic.name', 'orders'],
    [sink, 'topics.dir', 'raw'],
    [sink, 'snowflake.topic2table.map', 'payments.orders:ORDERS'],
    [sink, 'auto.create.topics', 'true'],
    [sink, 'transforms.t.topic.field', 'origin'],
    [source, 'mqtt.topics', 'sensors/#'],
    [source, 'topic.creation.big.include', 'db\\..*'],
    [source, 'topic.namespace.map', '{"*": "all"}'],
    [source, 'couchbase.topic', 'payments.${scope}.${collection}'],
  ])('is not every key with the word: %#, %j, %s', (config, key, value) =>
    expect(judged({ ...config, [key]: value })).toEqual([]),
  )
})

describe('a fix', () => {
  test.each([
    [subscribed('payments.eu.*'), 'topics.regex', 'payments\\.eu.*'],
    [subscribed('payments.*'), 'topics.regex', 'payments\\..*'],
    [subscribed('payments.a{1,2}|payments.b[.]c'), 'topics.regex', 'payments\\.a{1,2}|payments\\.b[.]c'],
    [mirror({ topics: 'payments.eu.cards, payments\\.b' }), 'topics', 'payments\\.eu\\.cards,payments\\.b'],
    [syncing('payments.eu.*'), 'groups', 'payments\\.eu.*'],
    [{ ...source, topic: 'payments.a,orders' }, 'topic', 'payments.a,payments.orders'],
    [{ ...jdbc, 'topic.prefix': 'payments' }, 'topic.prefix', 'payments.'],
    [{ ...mysql, 'topic.prefix': 'shop' }, 'topic.prefix', 'payments.shop'],
    [routed(mysql, ['([^.]+)\\.([^.]+)\\.([^.]+)', '$3']), 'transforms.r0.replacement', 'payments.$3'],
  ])('is offered, and passes: %#', (config, key, value) => {
    expect(violations(config, WITH_EU)[0]).toMatchObject({ key, fix: { value } })
    expect(judged({ ...config, [key]: value }, WITH_EU)).toEqual([])
  })

  test('leaves alone a name that an admin allowed', () => {
    const [found] = violations({ ...source, topic: 'legacy,orders' }, TEAMS, { ...source, topic: 'legacy' })
    expect(found.fix.value).toBe('legacy,payments.orders')
  })

  test.each([subscribed('growth.eu.*'), { ...source, topic: 'growth.clicks' }, { ...sink, topics: 'orders' }])(
    'is not offered where it would be a guess: %#',
    (config) => expect(violations(config).map(({ fix }) => fix)).toEqual([undefined]),
  )
})
