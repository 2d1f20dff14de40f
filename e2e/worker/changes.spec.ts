import { expect, test, unique } from '@/e2e/support/fixtures'
import { failing, isGone, PERIOD, run, save, setState, shows, through, ticks, writes } from './observe'

test('a config changed or deleted directly is put back under drift: repair', async ({ patchbay, connect }) => {
  const admin = patchbay.api('admin')
  const [changed, deleted] = [unique('changed'), unique('deleted')]
  await Promise.all([run(admin, changed), run(admin, deleted)])

  await connect.put(changed, ticks(changed, { [PERIOD]: '9000' }))
  await connect.delete(deleted)
  for (const name of [changed, deleted]) await expect.poll(() => connect.config(name)).toEqual({ ...ticks(name), name })
  for (const name of [changed, deleted]) await admin.delete(name)
  for (const name of [changed, deleted]) await isGone(admin, name)
})

test('drift is only shown under drift: report, with secrets hidden, until the config is edited', async ({
  deploy,
  connect,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({ settings: through(connectProxy, { drift: 'report' }) })
  const admin = patchbay.api('admin')
  const name = unique('drifting')
  await run(admin, name, { 'audit.uri': 'http://user:first-secret@127.0.0.1' })

  await connect.put(name, ticks(name, { [PERIOD]: '9000', 'audit.uri': 'second-secret' }))
  await shows(admin, name, {
    sync: 'drifted',
    drift: [
      { key: 'audit.uri', before: '[hidden]', after: '[hidden]' },
      { key: PERIOD, before: '1000', after: '9000' },
    ],
  })
  await setState(admin, name, 'paused')
  await shows(admin, name, { sync: 'drifted', health: 'paused' })
  expect(writes(connectProxy)).toEqual(['POST /connectors', `PUT /connectors/${name}/pause`])
  expect(JSON.stringify(await kcat.read(patchbay.topics.status))).not.toMatch(/(first|second)-secret/)

  await save(admin, name, { config: ticks(name, { [PERIOD]: '3000' }) })
  await shows(admin, name, { sync: 'synced', health: 'paused' })
})

test("a corrected config never shows its predecessor's failure, and a rejected one can be stopped", async ({
  patchbay,
  connect,
  kcat,
}) => {
  const admin = patchbay.api('admin')
  const name = unique('mended')
  await save(admin, name, { config: failing(name) })
  await shows(admin, name, {
    sync: 'synced',
    health: 'failed',
    message: expect.stringMatching(/^Task 0 has failed \(NoSuchEndpointException\)\. No endpoint could be found.*$/),
  })
  await shows(patchbay.api('other-engineer'), name, { message: 'Task 0 has failed (NoSuchEndpointException).' })

  await save(admin, name, { config: ticks(name) })
  const { revision } = await shows(admin, name, { sync: 'synced', health: 'running' })
  const seen = (await kcat.read(patchbay.topics.status))
    .filter(({ key }) => key === `seen/dev/${name}`)
    .map(({ value }) => JSON.parse(value!))
  expect(seen.filter((each) => each.revision === revision).map(({ health }) => health)).not.toContain('failed')

  await kcat.produce(patchbay.topics.registry, name, ticks(name, { 'tasks.max': 'many' }))
  await shows(admin, name, { sync: 'rejected', message: expect.stringMatching(/^.*invalid.*tasks\.max.*$/) })
  await setState(admin, name, 'stopped')
  await shows(admin, name, { sync: 'rejected', health: 'stopped' })
  expect(await connect.config(name)).toEqual({ ...ticks(name), name })
  await admin.delete(name)
  await isGone(admin, name)
})
