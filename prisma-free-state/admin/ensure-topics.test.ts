import { expect, test } from 'vitest'
import { topicConfig } from './ensure-topics'

test.each([
  [1, 1, undefined],
  [2, 2, undefined],
  [3, 3, '2'],
  [9, 3, '2'],
])('%i brokers give %i replicas and min.insync.replicas %s', (brokers, replicas, inSync) => {
  const { partitions, replicationFactor, configs } = topicConfig({ name: 't', holds: 'state' }, brokers)
  expect([partitions, replicationFactor]).toEqual([1, replicas])
  expect(configs['min.insync.replicas']).toBe(inSync)
})
