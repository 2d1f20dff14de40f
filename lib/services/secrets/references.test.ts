import { expect, test } from 'vitest'
import { ADMIN, appliedClaim, ENGINEER, openTestApps, sink } from '@/lib/entry/server/test-support'
import { saveConnector } from '@/lib/services/connectors/save'
import { restartUsers } from './references'

const REFERENCE = '${file:db:password}'

/** Connect drops the connection of any call that this does not answer. */
function connect(url) {
  const [, name, call] = /^\/connectors\/(\w+)\/(\w+)/.exec(url) ?? []
  if (call === 'status' && name !== 'unreachable')
    return { connector: { state: name === 'stopped' ? 'STOPPED' : 'RUNNING' }, tasks: [] }
  return name === 'running' ? {} : undefined
}

test('only a restart that may have happened is unconfirmed', async () => {
  const { app, store } = await openTestApps({}, connect)
  for (const name of ['forbidden', 'running', 'stopped', 'unanswered', 'unreachable']) {
    const [key, team] = [{ cluster: 'dev', name }, name === 'forbidden' ? 'growth' : 'payments']
    await saveConnector(app, ADMIN, key, { config: sink({ 'acme.pin': REFERENCE }), team })
    store.append(appliedClaim(app, key))
  }
  const failed = (name, text) => ({ cluster: 'dev', name, error: expect.stringContaining(text) })
  expect(await restartUsers(app, ENGINEER, REFERENCE)).toEqual([
    failed('forbidden', 'This needs an engineer of growth'),
    { cluster: 'dev', name: 'running', error: null },
    failed('stopped', 'It is stopped'),
    { ...failed('unanswered', 'may or may not happen'), unconfirmed: true },
    failed('unreachable', 'Nothing was restarted'),
  ])
})
