import { expect, test } from 'vitest'
import { checkAgainstMirrors, checkMirror } from '@/lib/domain/catalog/checks/mirror'
import { companionsOf } from './companions'
import { mirrorRoute } from './route'

const SAME_NAMES = { 'replication.policy.class': 'org.apache.kafka.connect.mirror.IdentityReplicationPolicy' }
const mirror = (from, to, topics, more = {}) => ({
  'connector.class': 'org.apache.kafka.connect.mirror.MirrorSourceConnector',
  'source.cluster.alias': from,
  'source.cluster.bootstrap.servers': `${from}:1`,
  'target.cluster.alias': to,
  'target.cluster.bootstrap.servers': `${to}:1`,
  'heartbeats.replication.enabled': 'false',
  topics,
  ...more,
})

test.each([
  ['orders', {}, 'a.orders'],
  ['orders', SAME_NAMES, 'orders'],
  ['orders', { 'replication.policy.separator': '_' }, 'a_orders'],
  ['orders', { 'topics.exclude': 'ord.*' }, undefined],
  ['b.orders', {}, undefined],
  ['__consumer_offsets', {}, undefined],
])('%s with %j is copied as %s', (topic, more, copy) => {
  expect(mirrorRoute(mirror('a', 'b', '.*', more)).copyOf(topic)).toBe(copy)
})

test.each([
  ['.+', {}, true],
  ['[a-z.]+', {}, true],
  ['(a|payments)\\..*', {}, true],
  ['.*\\.(orders|refunds)-\\d+', {}, true],
  ['(.*a)*(.*a)*(.*a)*z', {}, true],
  ['.*', { 'topics.exclude': 'tmp-data' }, true],
  ['orders,a.orders', {}, false],
  ['[a-z]+', {}, false],
  ['(?!a\\.).*', {}, false],
])('within one cluster, the pattern %s with %j loops: %s', (topics, more, loops) => {
  const config = mirror('a', 'b', topics, { 'target.cluster.bootstrap.servers': 'a:1', ...more })
  expect(checkMirror(config).map(({ key }) => key)).toEqual(loops ? ['topics'] : [])
})

test.each([
  ['the same topic comes back', [mirror('b', 'a', 'orders', SAME_NAMES)], '"m0"'],
  ['a pattern brings it back', [mirror('b', 'a', 'ord.*', SAME_NAMES)], '"m0"'],
  [
    'it comes back by a third',
    [mirror('b', 'c', '.*', SAME_NAMES), mirror('c', 'a', '.*', SAME_NAMES)],
    '"m0" and "m1"',
  ],
  ['other topics come back', [mirror('b', 'a', 'refunds', SAME_NAMES)], undefined],
  ['it comes back under another name', [mirror('b', 'a', '.*')], undefined],
  ['another runs the same way', [mirror('a', 'b', 'orders', SAME_NAMES)], undefined],
])('a mirror that keeps names, where %s', (_, others, through) => {
  const errors = checkAgainstMirrors(
    mirror('a', 'b', 'orders', SAME_NAMES),
    others.map((config, index) => ({ name: `m${index}`, config })),
  )
  expect(errors).toEqual(through ? [{ key: 'topics', message: expect.stringContaining(`through ${through},`) }] : [])
})

test('two mirrors of everything may run against each other only if both add a prefix', () => {
  const against = (more) =>
    checkAgainstMirrors(mirror('a', 'b', '.*'), [{ name: 'back', config: mirror('b', 'a', '.*', more) }])
  expect(against({})).toEqual([])
  expect(against(SAME_NAMES)).toHaveLength(1)
})

test("companions share the mirror's clusters and naming, and not its transforms", () => {
  const [checkpoints, heartbeats] = companionsOf('m', mirror('a', 'b', 'orders', { ...SAME_NAMES, transforms: 't' }))
  expect(checkpoints.config).toMatchObject({ ...SAME_NAMES, topics: 'orders', 'source.cluster.alias': 'a' })
  expect(checkpoints.config).not.toHaveProperty('transforms')
  expect([checkpoints, heartbeats].flatMap(({ config }) => checkMirror(config))).toEqual([])
  expect(companionsOf('m', heartbeats.config)).toEqual([])
})
