import { expect, test } from 'vitest'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { ADMIN, ENGINEER, openTestApps, sink, STRANGER } from '@/lib/entry/server/test-support'
import { planRestore } from '@/lib/services/history/restore-deleted'
import { saveRevision } from '@/lib/services/history/save-revision'
import { deleteConnector } from './delete'
import { getConnector } from './get'
import { saveConnector } from './save'
import { setQuiet } from './set-quiet'

const KEY = { cluster: 'dev', name: 'orders' }
const HOURLY = { ...DEFAULT_ALLOWANCE, limitSeconds: 3600 }

test('an allowance outlasts an edit, and a deletion with its restore', async () => {
  const { app } = await openTestApps()
  await saveConnector(app, ENGINEER, KEY, { config: sink() })
  await setQuiet(app, ENGINEER, KEY, HOURLY)
  await saveConnector(app, ENGINEER, KEY, { config: sink({ 'tasks.max': '2' }) })
  expect(getConnector(app, ENGINEER, KEY).quiet).toEqual(HOURLY)
  await deleteConnector(app, ADMIN, KEY, {})
  await saveRevision(app, ADMIN, await planRestore(app, ADMIN, KEY, {}))
  expect(getConnector(app, ENGINEER, KEY).quiet).toEqual(HOURLY)
})

test('another team cannot set it, and setting the same again writes nothing', async () => {
  const { app } = await openTestApps()
  await saveConnector(app, ENGINEER, KEY, { config: sink() })
  await expect(setQuiet(app, STRANGER, KEY, HOURLY)).rejects.toMatchObject({ code: 'forbidden' })
  const { revision } = await setQuiet(app, ENGINEER, KEY, HOURLY)
  expect(await setQuiet(app, ENGINEER, KEY, HOURLY)).toMatchObject({ revision })
})
