import { expect, test } from 'vitest'
import { expectationsOf } from './expectations'
import { SOURCE, subjectOf } from './test-support'

const outside = (config, topics, ...owner) => topics.filter(expectationsOf(subjectOf(config, ...owner)).isOutside)

test("a topic outside the team's prefixes counts, unless the config names it", () => {
  expect(outside(SOURCE, ['payments.a', 'payments.b', 'growth.a'])).toEqual(['growth.a'])
  expect(outside({ ...SOURCE, topic: 'growth.a' }, ['growth.a', 'growth.b'])).toEqual(['growth.b'])
})

test('a router that may lead anywhere vouches for nothing', () => {
  const config = { ...SOURCE, transforms: 'r', 'transforms.r.type': 'com.acme.TopicFromField' }
  expect(outside(config, ['payments.a', 'growth.a'])).toEqual(['growth.a'])
})

test('nothing is outside without a team, with the rule off, or under a name from a reference', () => {
  expect(outside(SOURCE, ['growth.a'], null)).toEqual([])
  expect(outside(SOURCE, ['growth.a'], 'payments', [{ effects: { 'write-topics': 'allow' } }])).toEqual([])
  expect(outside({ ...SOURCE, topic: '${file:/secrets/a:topic}' }, ['growth.a'])).toEqual([])
})

test("Debezium's own topics are not outside", () => {
  const config = {
    'connector.class': 'io.debezium.connector.mysql.MySqlConnector',
    'topic.prefix': 'payments',
    'schema.history.internal.kafka.topic': 'history.shop',
  }
  const own = ['payments', 'payments.transaction', '__debezium-heartbeat.payments', 'history.shop']
  expect(outside(config, [...own, '__other'])).toEqual(['__other'])
})

test("MirrorMaker's copies are judged by their originals, and its own topics not at all", () => {
  const mirror = (kind, more = {}) => ({
    'connector.class': `org.apache.kafka.connect.mirror.Mirror${kind}Connector`,
    'source.cluster.alias': 'eu',
    ...more,
  })
  const topics = ['eu.payments.a', 'eu.heartbeats', 'eu.growth.a']
  expect(outside(mirror('Source', { topics: 'payments\\..*' }), topics)).toEqual(['eu.growth.a'])
  expect(outside(mirror('Source', { topics: '.*' }), topics)).toEqual([])
  expect(outside(mirror('Source'), topics)).toEqual([])
  expect(outside(mirror('Checkpoint'), ['eu.checkpoints.internal'])).toEqual([])
  expect(outside(mirror('Heartbeat'), ['heartbeats'])).toEqual([])
})
