import { expect, test } from 'vitest'
import type { PolicyInput } from '@/lib/domain/policy/rule'
import { draw, type ConnectorTopics } from './draw'
import { topicUsageOf } from '@/lib/domain/topics/topic-usage'

function wired(
  name: string,
  direction: string,
  keys: Record<string, string>,
  className = 'a.Connector',
): ConnectorTopics {
  const config = { 'connector.class': className, ...keys }
  const wiring = topicUsageOf({ name, direction, config, className, policy: { plugins: [] } } as unknown as PolicyInput)
  return { ...wiring, connector: { cluster: 'dev', name, team: null, sync: 'synced', health: 'running' } }
}
const writes = (source: ConnectorTopics, known: string[]) => draw([source], [], known).connectors[0]!.writes

test("a mirror's copies carry their cluster's alias", () => {
  const mirror = (topics: string) =>
    wired(
      'm',
      'source',
      { topics, 'source.cluster.alias': 'eu' },
      'org.apache.kafka.connect.mirror.MirrorSourceConnector',
    )
  expect(writes(mirror('a\\.b,c'), [])).toEqual(['eu.a.b', 'eu.c'])
  expect(writes(mirror('a.*'), ['ab', 'eu.ab', 'eu.c', 'us.ab'])).toEqual(['eu.ab'])
})

test('a prefix stands for the topics that Connect has seen, else for those that fit, else for itself', () => {
  const source = wired('s', 'source', { 'topic.prefix': 'db.' })
  expect(writes({ ...source, active: ['db.a'] }, ['db.a', 'db.b'])).toEqual(['db.a'])
  expect(writes(source, ['db.a', 'db.b', 'c'])).toEqual(['db.a', 'db.b'])
  expect(writes(source, [])).toEqual(['db.*'])
})

const router = (type: string, options: Record<string, string> = {}) => ({
  transforms: 'r',
  'transforms.r.type': `org.apache.kafka.connect.transforms.${type}`,
  ...options,
})
const MIRROR = 'org.apache.kafka.connect.mirror.MirrorSourceConnector'

test.each([
  ['another topic', { topics: 'new' }, undefined, ['old', 'new'], ['new']],
  ['another prefix', { 'topic.prefix': 'new.' }, undefined, ['old.a', 'new.a'], ['new.a']],
  [
    'a new router',
    { topics: 'old', ...router('RegexRouter', { 'transforms.r.regex': 'old', 'transforms.r.replacement': 'new' }) },
    undefined,
    ['old'],
    ['new'],
  ],
  [
    'a shorter list to mirror',
    { topics: 'a', 'source.cluster.alias': 'eu' },
    MIRROR,
    ['eu.a', 'eu.b', 'eu.heartbeats'],
    ['eu.a', 'eu.heartbeats'],
  ],
  [
    'schema changes and heartbeats',
    { 'topic.prefix': 'db' },
    'io.debezium.connector.mysql.MySqlConnector',
    ['db', 'db.a', '__debezium-heartbeat.db', 'old.a'],
    ['db', 'db.a', '__debezium-heartbeat.db'],
  ],
  ['no topic in its config', {}, undefined, ['a'], ['a']],
  ['a topic from the record', { topics: 'a', ...router('ExtractTopic') }, undefined, ['b'], ['b']],
])('a source with %s is drawn with the topics that it can still write', (_, keys, className, active, drawn) => {
  expect(writes({ ...wired('s', 'source', keys, className), active }, [])).toEqual(drawn)
})

test('a former topic stays while the new config is not the one that runs', () => {
  const source = wired('s', 'source', { topics: 'new' })
  expect(writes({ ...source, connector: { ...source.connector, sync: 'rejected' }, active: ['old'] }, [])).toContain(
    'old',
  )
})

test('Connect is not asked for topics that a reference or a secret shapes', () => {
  expect(wired('s', 'source', { topics: 'a', password: '${file:/a:b}' }).askConnect).toBe(true)
  for (const key of ['topics', 'topic.prefix', 'transforms.route.replacement']) {
    for (const value of ['a.${file:/a:b}', '[hidden]'])
      expect(wired('s', 'source', { [key]: value }).askConnect).toBe(false)
  }
})

test('only connectors that share a topic are neighbours, and a crowd of them is cut and said to be', () => {
  const sinks = Array.from({ length: 25 }, (_, index) => wired(`k${index}`, 'sink', { topics: 'a,b' }))
  const flow = draw([wired('s', 'source', { topics: 'a' })], [wired('far', 'sink', { topics: 'b' }), ...sinks], [])
  expect(flow.connectors.slice(1).map(({ reads }) => reads)).toEqual(Array(20).fill(['a']))
  expect(flow.notes).toEqual(['Of 25 other connectors on these topics, the 20 least healthy are drawn.'])
})
