import { expect, test } from 'vitest'
import { mapConfig } from '@/lib/domain/connector/config'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { fillIn, leaveToFillIn } from './fill-in'

const clusters = {
  a: { brokers: ['a:1'], properties: { 'sasl.jaas.config': 'of a' } },
  b: { brokers: ['b:1', 'b:2'], properties: { 'sasl.jaas.config': 'of b' } },
}
const known = Object.entries(clusters).map(([alias, { brokers }]) => ({ alias, brokers }))
const stored = fillIn(
  {
    'connector.class': 'MirrorSourceConnector',
    'source.cluster.alias': 'a',
    'source.cluster.request.timeout.ms': '5',
    'target.cluster.alias': 'b',
  },
  clusters,
)
const shown = mapConfig(stored, (value, key) => (key.endsWith('jaas.config') ? HIDDEN : value))

test("a copy of a mirror gets the settings' credentials again, and keeps its other keys", () => {
  expect(fillIn(leaveToFillIn(shown, known), clusters)).toEqual(stored)
})

test('a side with an address of its own keeps it, and its secret is asked for', () => {
  const own = { 'source.cluster.bootstrap.servers': 'other:1', 'source.cluster.sasl.jaas.config': HIDDEN }
  expect(leaveToFillIn({ ...shown, ...own }, known)).toMatchObject(own)
})
