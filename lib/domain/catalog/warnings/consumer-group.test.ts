import { expect, test } from 'vitest'
import { warnGroup, warnTwins } from './consumer-group'

const GROUP = 'consumer.override.group.id'
const sink = (group, more = {}) => ({ topics: 'orders', ...(group && { [GROUP]: group }), ...more })

test.each([
  ['the same group', sink('g'), sink(' g'), 1],
  ["the other's default group", sink('connect-other'), sink(''), 1],
  ['another group', sink('g'), sink('h'), 0],
  ['default groups', sink(''), sink(''), 0],
  ['hidden groups', sink('[hidden]'), sink('[hidden]'), 0],
  ['other brokers', sink('g'), sink('g', { 'consumer.override.bootstrap.servers': '127.0.0.1:1' }), 0],
  ['the name of a source', sink('connect-other'), { 'connector.class': 'Source' }, 0],
])('a sink with %s', (_title, config, theirs, count) => {
  expect(warnGroup(config, () => [{ name: 'other', config: theirs }])).toEqual(
    Array(count).fill({ key: GROUP, message: expect.stringContaining('"other"') }),
  )
})

test('a sink is warned of its namesake on the same Kafka, until one of them has a group of its own', () => {
  const config = { topics: 'payments.orders' }
  const twins = () => [{ cluster: 'dev', config }]
  expect(warnTwins('archive', config, twins)).toEqual([{ key: GROUP, message: expect.stringContaining('dev uses') }])
  expect(warnTwins('archive', { ...config, [GROUP]: 'payments.prod' }, twins)).toEqual([])
  expect(warnTwins('archive', config, () => [])).toEqual([])
})

test('a Camel source has no consumer group, though it names its topic as a sink does', () => {
  const config = { 'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector', topics: 'payments.ticks' }
  expect(warnTwins('ticks', config, () => [{ cluster: 'dev', config }])).toEqual([])
})
