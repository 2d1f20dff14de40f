import { expect, it } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { actionOn } from './worker-actions'

const keyring = new Keyring([Buffer.alloc(32).toString('base64')])
const [config, other] = ['1', '2'].map((period) => ({ name: 'a', period }))
const claim = { record: { revision: 'r1', stateRevision: 's1', config }, ignoredKeys: [] }
const live = (state, record = {}, more = {}) => ({
  kind: 'live',
  config,
  record: { revision: 'r1', stateRevision: 's1', state, ...record },
  ...more,
})
const has = (state, its = config) => ({ exists: true, config: its, status: { connector: { state }, tasks: [] } })
const deletion = { kind: 'absent', order: { order: 'delete' } }

it.each([
  ['create stopped', live('stopped'), { exists: false }],
  ['claim', live('running'), has('RUNNING')],
  ['claim', live('running'), has('PAUSED')],
  ['claim', live('stopped'), has('STOPPED')],
  ['claim, and stop', live('stopped'), has('RUNNING')],
  ['claim, and pause', live('paused'), has('RUNNING')],
  ['claim, and resume', live('running', { stateRevision: 's2' }), has('PAUSED')],
  ['claim, and change its config', live('running', {}, { config: other }), has('RUNNING')],
  ['leave as a conflict, since Connect has another config', live('running'), has('RUNNING', other)],
  ['create stopped or, if it exists, claim, and stop', live('stopped'), undefined],
  ['delete', deletion, has('RUNNING')],
  [undefined, deletion, has('RUNNING', other)],
  [undefined, { kind: 'absent' }, has('RUNNING')],
  [undefined, { kind: 'frozen' }, has('RUNNING')],
  [undefined, live('running', { revision: 'r2' }, { outside: true }), { exists: false }],
])('foresees "%s" (case %#)', (action, declared, actual) => {
  const connectorKey = { cluster: 'dev', name: 'a' }
  expect(actionOn({ connectorKey, declared, claim }, actual, { review: true }, keyring)).toBe(action)
})
