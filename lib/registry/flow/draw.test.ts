import { expect, test } from 'vitest'
import type { Subject } from '@/lib/policy/finding'
import { draw, type Wired } from './draw'
import { wiringOf } from './wiring'

function wired(name: string, direction: string, keys: Record<string, string>, className = 'a.Connector'): Wired {
  const config = { 'connector.class': className, ...keys }
  const wiring = wiringOf({ name, direction, config, className } as unknown as Subject)
  return { ...wiring, connector: { cluster: 'dev', name, team: null, health: 'running' } }
}
const writes = (source: Wired, known: string[]) => draw([source], [], known).connectors[0]!.writes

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
