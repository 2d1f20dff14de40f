import { expect, test } from 'vitest'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { ENGINEER, openTestApps, OPERATOR, sink, STRANGER } from '@/lib/entry/server/test-support'
import { saveConnector } from '@/lib/services/connectors/save'
import { checkCaller } from './check-caller'

const KEY = { cluster: 'dev', name: 'orders' }

/** Saves over an engineer's connector as the route does: the check of the caller, and then the use case. */
async function put(caller, save) {
  const { app } = await openTestApps()
  const { connector } = await saveConnector(app, ENGINEER, KEY, { config: sink() })
  await checkCaller(app, { caller }, connectorRoutes.saveConnector.who, KEY)
  return saveConnector(app, caller, KEY, { config: connector.config, ...save })
}

test('an operator may send a connector back with only its state changed', async () => {
  expect((await put(OPERATOR, { state: 'paused' })).connector.state).toBe('paused')
})

test('another team that wants to create a connector is told that the name is taken', async () => {
  await expect(put(STRANGER, { ifNoneMatch: '*' })).rejects.toMatchObject({ code: 'stale' })
})

test.each([
  ['an operator who edits', OPERATOR, { config: sink({ 'tasks.max': '2' }), state: 'paused' }],
  ['another team that pauses', STRANGER, { state: 'paused' }],
])('%s is refused', async (_who, caller, save) => {
  await expect(put(caller, save)).rejects.toMatchObject({ code: 'forbidden' })
})
