import { expect, test } from 'vitest'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { prepareSave } from './prepare'

const connectorKey = { cluster: 'dev', name: 'ticks' }
const config = {
  'connector.class': kameletClass('timer-source').class,
  'camel.kamelet.timer-source.message': 'tick',
  topics: 'a, b',
}
const app = {
  settings: { clusters: {}, kafka: {}, kafkaClusters: {}, cards: {}, policy: { rules: [], internalTopics: [] } },
  topics: { status: 's', control: 'c', history: 'h', sessions: 'e' },
}
const nothing = () => undefined
const cluster = {
  name: 'dev',
  settings: {},
  stored: () => ({}),
  rights: { teams: new Map() },
  plugins: { ensure: nothing, find: nothing, definition: nothing, declaredSecrets: () => [], secretKeys: () => [] },
}

async function refusedKeys(draft) {
  const current = { connectorKey, cluster, declared: { kind: 'absent' } }
  const caller = { roles: ['admin'], teams: [] }
  const { errors } = await prepareSave(app, caller, current, null, { config, withoutConnect: true, ...draft })
  return errors.map(({ key }) => key)
}

test('a value that Camel damages stops a new connector, but not the restore of one that had it', async () => {
  expect(await refusedKeys({})).toEqual(['topics'])
  expect(await refusedKeys({ restores: { config } })).toEqual([])
})
