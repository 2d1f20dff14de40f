import { expect, test } from 'vitest'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { ADMIN, appliedClaim, openTestApps, sink } from '@/lib/entry/server/test-support'
import { readCurrent } from '@/lib/services/write/commit'
import { discardHeldWrite, heldChanges } from './held-write'
import { saveConnector } from './save'

const KEY = { cluster: 'prod', name: 'orders' }

async function withHeldWrite(claim = {}) {
  const { app, store } = await openTestApps()
  await saveConnector(app, ADMIN, KEY, { config: sink() })
  const value = JSON.stringify(sink({ name: KEY.name, 'acme.pin': 'outside-pin' }))
  store.append(appliedClaim(app, KEY, claim), { topic: app.topics.registry('prod'), key: KEY.name, value })
  return app
}

test('a held write shows that it changes a secret, and hides both values', async () => {
  expect(heldChanges(await withHeldWrite(), KEY)).toEqual([{ key: 'acme.pin', before: HIDDEN, after: HIDDEN }])
})

test('discarding a held write keeps a pause that came after the last applied config', async () => {
  const app = await withHeldWrite({ state: 'paused', stateRevision: 's2' })
  await discardHeldWrite(app, ADMIN, KEY, {})
  expect(readCurrent(app, KEY)).toMatchObject({ held: false, record: { state: 'paused', stateRevision: 's2' } })
})
