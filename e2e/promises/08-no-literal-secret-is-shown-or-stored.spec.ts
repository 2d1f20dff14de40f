import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const SECRETS = { saved: 'planted-in-a-save', outside: 'planted-by-kcat', unmanaged: 'planted-in-connect' }

test('a literal secret appears in no record that Patchbay writes, and in no page, response or log', async ({
  deploy,
  connect,
  kcat,
  page,
  salesforce,
}) => {
  const patchbay = await deploy({ settings: (s) => (s.logLevel = 'debug') })
  const [engineer, admin] = [patchbay.api('engineer'), patchbay.api('admin')]
  const [saved, failing, outside, unmanaged] = ['saved', 'failing', 'outside', 'unmanaged'].map(unique)
  const seen: string[] = []
  const look = async (answer: Promise<{ text: string; status: number; body }>) => {
    seen.push((await answer).text)
    return answer
  }
  const settled = (name: string, expected: object) =>
    expect.poll(async () => (await look(admin.get(name))).body).toMatchObject(expected)

  // Saved, then edited with the mask sent back: Connect has the real value throughout.
  const config = timerConfig('payments.secret', { 'db.password': SECRETS.saved })
  const created = await look(engineer.put(saved, { config }))
  expect(created.body.config['db.password']).toBe('[hidden]')
  const edited = { ...created.body.config, 'camel.source.endpoint.period': '2000' }
  await look(engineer.request('POST', `${engineer.path(saved)}/validate`, { body: { config: edited } }))
  await look(engineer.put(saved, { config: edited }))
  await settled(saved, { sync: 'synced' })
  expect(await connect.config(saved)).toMatchObject({
    'db.password': SECRETS.saved,
    'camel.source.endpoint.period': '2000',
  })
  const moved = await look(engineer.put(saved, { config: { ...edited, 'db.host': '127.0.0.2' } }))
  expect([moved.status, moved.body.errors[0].key]).toEqual([422, 'db.password'])

  // Quoted by a validation error, and by a failing task's trace.
  const quoted = await look(engineer.put(failing, { config: { ...config, 'errors.tolerance': SECRETS.saved } }))
  expect(quoted.body.errors[0].message).toContain('[hidden]')
  const url = `nosuch:${salesforce.loginUrl}?apikey=${SECRETS.saved}`
  await look(admin.put(failing, { config: { ...timerConfig('payments.secret'), 'camel.source.url': url } }))
  await settled(failing, { health: 'failed', tasks: [{ trace: expect.stringContaining('[hidden]') }] })
  expect((await look(engineer.get(failing))).body.tasks[0].trace).toBeNull()

  // Written by others in clear, then paused and deleted through Patchbay.
  await kcat.produce(
    patchbay.topics.registry,
    outside,
    timerConfig('payments.secret', { 'db.password': SECRETS.outside }),
  )
  await connect.put(unmanaged, timerConfig('payments.secret', { 'db.password': SECRETS.unmanaged }))
  await settled(outside, { sync: 'synced' })
  await settled(unmanaged, { sync: 'unmanaged' })
  await look(admin.request('PUT', `${admin.path(outside)}/state`, { body: { state: 'paused' } }))
  await settled(outside, { sync: 'synced', health: 'paused' })

  await patchbay.signIn(page, 'admin')
  const paths = [saved, failing, outside, unmanaged].map((name) => `/clusters/dev/connectors/${name}`)
  for (const path of ['/registry', ...paths, ...paths.map((each) => `${each}/edit`)]) {
    seen.push(await (await page.request.get(patchbay.url + path)).text())
  }
  await look(admin.list())
  expect((await look(admin.list({ q: 'planted' }))).body.total).toBe(0)
  for (const name of [saved, outside]) await look(admin.delete(name))
  await expect.poll(() => connect.has(outside)).toBe(false)

  const records = (
    await Promise.all(Object.values(patchbay.topics).map((topic) => kcat.read(topic, 'read_uncommitted')))
  ).flat()
  const [byKcat, ...others] = records.filter((record) => JSON.stringify(record).includes('planted'))
  expect([byKcat.key, byKcat.headers, others]).toEqual([outside, {}, []])
  expect(records.some(({ value }) => value?.includes('patchbay:sealed:1:'))).toBe(true)
  expect([...seen, patchbay.logs()].filter((text) => text.includes('planted'))).toEqual([])
})
