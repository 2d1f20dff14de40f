import { expect, test } from 'vitest'
import { recordTopics } from './source-topics'

const POSTGRES = 'io.debezium.connector.postgresql.PostgresConnector'
const topicsOf = (className, keys, seen = []) => {
  const config = { 'connector.class': className, ...keys }
  return recordTopics({ name: 'a', direction: 'source', config, className, policy: { plugins: [] } }, seen)
}

test("Debezium's topics follow from its tables before it has written any, and take the database's spelling after", () => {
  const config = { 'topic.prefix': 'shop', 'table.include.list': 'public.orders, public\\.users' }
  expect(topicsOf(POSTGRES, config)).toEqual({ topics: ['shop.public.orders', 'shop.public.users'], complete: true })
  expect(topicsOf(POSTGRES, config, ['shop.public.Users', 'shop.public.dropped']).topics).toEqual([
    'shop.public.orders',
    'shop.public.Users',
  ])
})

test('a pattern of tables stands for the topics that Connect has seen, without those that hold no rows', () => {
  const seen = [
    'shop',
    'shop.transaction',
    '__debezium-heartbeat.shop',
    'shop.public.b',
    'shop.public.a',
    'old.public.a',
  ]
  expect(topicsOf(POSTGRES, { 'topic.prefix': 'shop', 'table.include.list': 'public\\..*' }, seen)).toEqual({
    topics: ['shop.public.a', 'shop.public.b'],
    complete: false,
  })
})

test('a router decides the topics, whatever the tables are called', () => {
  const config = {
    'topic.prefix': 'shop',
    'table.include.list': 'public.orders',
    transforms: 'r',
    'transforms.r.type': 'org.apache.kafka.connect.transforms.RegexRouter',
    'transforms.r.regex': '.*',
    'transforms.r.replacement': 'all',
  }
  expect(topicsOf(POSTGRES, config, ['all']).topics).toEqual(['all'])
})

test.each([
  ['org.apache.camel.kafkaconnector.CamelSourceConnector', { topics: 'a,b' }, [], ['a', 'b']],
  [
    'com.google.pubsub.kafka.source.CloudPubSubSourceConnector',
    { 'kafka.topic': 'a', 'cps.subscription': 's' },
    [],
    ['a'],
  ],
  [
    'org.apache.kafka.connect.mirror.MirrorSourceConnector',
    { topics: 'a', 'source.cluster.alias': 'eu' },
    [],
    ['eu.a'],
  ],
  [
    'org.apache.kafka.connect.mirror.MirrorSourceConnector',
    { topics: 'a.*', 'source.cluster.alias': 'eu' },
    ['eu.ab', 'eu.heartbeats'],
    ['eu.ab'],
  ],
  ['com.example.UnknownSourceConnector', {}, ['a'], ['a']],
])('%s with %j has its topics', (className, config, seen, topics) => {
  expect(topicsOf(className, config, seen).topics).toEqual(topics)
})

test("a MongoDB source's topic follows from its collection", () => {
  const config = { 'topic.prefix': 'payments', database: 'shop', collection: 'orders' }
  expect(topicsOf('com.mongodb.kafka.connect.MongoSourceConnector', config).topics).toEqual(['payments.shop.orders'])
})
