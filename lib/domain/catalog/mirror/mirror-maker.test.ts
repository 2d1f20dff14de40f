import { expect, test } from 'vitest'
import { recognise } from '@/lib/domain/catalog/catalog'
import { checkConfig } from '@/lib/domain/catalog/checks/check-config'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { fillIn } from './fill-in'
import { resetClusters } from './reset-clusters'

const clusters = {
  a: { brokers: ['a:1', 'a:2'], properties: { 'sasl.jaas.config': 'secret-a' } },
  b: { brokers: ['b:1'], properties: { 'sasl.jaas.config': 'secret-b' } },
  twin: { brokers: ['a:2'] },
}
const mirror = (extra = {}) => ({
  'connector.class': 'org.apache.kafka.connect.mirror.MirrorSourceConnector',
  'source.cluster.alias': 'a',
  'target.cluster.alias': 'b',
  topics: 'orders',
  'heartbeats.replication.enabled': 'false',
  ...extra,
})
const faults = (config) => checkConfig(fillIn(config, clusters)).map(({ key }) => key)

test("aliases get their addresses and properties, and the target's also reach the producer", () => {
  expect(fillIn(mirror(), clusters)).toEqual(
    mirror({
      'source.cluster.bootstrap.servers': 'a:1,a:2',
      'source.cluster.sasl.jaas.config': 'secret-a',
      'target.cluster.bootstrap.servers': 'b:1',
      'target.cluster.sasl.jaas.config': 'secret-b',
      'producer.override.bootstrap.servers': 'b:1',
      'producer.override.sasl.jaas.config': 'secret-b',
    }),
  )
})

test.each([
  ['source.cluster.bootstrap.servers', ['secret-a']],
  ['source.consumer.bootstrap.servers', ['secret-a']],
  ['source.admin.bootstrap.controllers', ['secret-a']],
  ['target.admin.bootstrap.servers', ['secret-b']],
  ['producer.override.bootstrap.servers', ['secret-b']],
  ['admin.bootstrap.servers', ['secret-a', 'secret-b']],
  ['bootstrap.servers', ['secret-a', 'secret-b']],
])('an address in %s keeps the credentials of its side out', (key, withheld) => {
  const values = Object.values(fillIn(mirror({ [key]: 'own:1' }), clusters))
  expect(['secret-a', 'secret-b'].filter((secret) => !values.includes(secret))).toEqual(withheld)
})

test('another class gets nothing, and an unknown alias is left without an address', () => {
  const other = mirror({ 'connector.class': 'FileStreamSink' })
  expect(fillIn(other, clusters)).toEqual(other)
  expect(faults(mirror({ 'source.cluster.alias': 'constructor' }))).toEqual(['source.cluster.bootstrap.servers'])
})

function retarget(stored) {
  const bound = recognise(stored)
  const known = Object.entries(clusters).map(([alias, { brokers }]) => ({ alias, brokers }))
  const draft = resetClusters(bound, toFormState(bound, stored), 'target', known)
  return formConfig(bound, stored, { ...draft, values: { ...draft.values, target: 'twin' } })
}

test.each([{ 'producer.override.linger.ms': '5' }, { 'source.cluster.bootstrap.servers': 'own:1' }])(
  'picking another alias drops what the server filled in, and keeps %j',
  (own) => {
    expect(retarget(fillIn(mirror(own), clusters))).toEqual(mirror({ ...own, 'target.cluster.alias': 'twin' }))
  },
)

test.each([
  [{}, []],
  [{ topics: 'payments\\..*' }, []],
  [{ topics: '.*', 'topics.exclude': 'a\\..*' }, []],
  [{ topics: 'orders,.*' }, ['topics']],
  [{ topics: '.*orders' }, ['topics']],
  [{ topics: 'a\\..*' }, ['topics']],
  [{ 'heartbeats.replication.enabled': 'true' }, ['heartbeats.replication.enabled']],
  [
    { 'replication.policy.class': 'org.apache.kafka.connect.mirror.IdentityReplicationPolicy' },
    ['replication.policy.class'],
  ],
])('%j loops at %j within one cluster, and never between two', (extra, keys) => {
  expect(faults(mirror({ ...extra, 'target.cluster.alias': 'twin' }))).toEqual(keys)
  expect(faults(mirror(extra))).toEqual([])
})
