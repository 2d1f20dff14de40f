import { expect, test } from 'vitest'
import { topicConfig } from './ensure-topics'

test.each([
  [1, 1, undefined],
  [2, 2, undefined],
  [3, 3, '2'],
  [9, 3, '2'],
])('%i brokers give %i replicas and min.insync.replicas %s', (brokers, replicas, inSync) => {
  const { numPartitions, replicationFactor, configEntries } = topicConfig({ name: 't', holds: 'state' }, brokers)
  expect([numPartitions, replicationFactor]).toEqual([1, replicas])
  expect(configEntries.find(({ name }) => name === 'min.insync.replicas')?.value).toBe(inSync)
})
