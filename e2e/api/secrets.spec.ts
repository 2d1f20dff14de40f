import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

const LITERALS = {
  'database.password': 'plain-one',
  'connection.url': 'jdbc:postgresql://127.0.0.1/db?user=u&password=plain-two',
  'store.sasl.jaas.config':
    'org.apache.kafka.common.security.plain.PlainLoginModule required username="u" password="plain-three";',
}

test('an edit keeps references as they are and literals as they were, and viewers see no literal', async ({
  patchbay,
  connect,
}) => {
  const [engineer, name] = [patchbay.api('engineer'), unique('kept')]
  const reference = { 'other.password': '${vault:payments/db:password}' }
  const config = timerConfig('payments.kept', { ...LITERALS, ...reference })
  expect((await patchbay.api('admin').put(name, { config, team: 'payments', state: 'stopped' })).status).toBe(201)

  const shown = (await patchbay.api('visitor').get(name)).body.config
  expect(shown).toMatchObject({
    ...reference,
    ...Object.fromEntries(Object.keys(LITERALS).map((key) => [key, '[hidden]'])),
  })
  expect((await engineer.put(name, { config: { ...shown, 'tasks.max': '1' } })).status).toBe(200)
  await expect.poll(() => connect.config(name)).toEqual({ ...config, name, 'tasks.max': '1' })
})

test('a sealed value copied into another key or connector does not open', async ({ patchbay, kcat, connect }) => {
  const [admin, name, thief] = [patchbay.api('admin'), unique('sealed'), unique('thief')]
  await admin.put(name, { config: timerConfig('payments.sealed', { 'db.password': 'plain' }), state: 'stopped' })
  await expect.poll(async () => (await admin.get(name)).body.sync).toBe('synced')
  const sealed = JSON.parse((await kcat.last(patchbay.topics.registry, name)).value)['db.password']

  expect((await admin.put(thief, { config: timerConfig('payments.sealed', { 'db.password': sealed }) })).status).toBe(
    422,
  )
  await kcat.produce(patchbay.topics.registry, thief, timerConfig('payments.sealed', { 'db.password': sealed }))
  await kcat.produce(patchbay.topics.registry, name, timerConfig('payments.sealed', { note: sealed }))
  for (const each of [thief, name]) {
    await expect
      .poll(async () => (await admin.get(each)).body)
      .toMatchObject({ sync: 'frozen', message: expect.stringContaining('does not open') })
  }
  expect(await connect.has(thief)).toBe(false)
  expect(await connect.config(name)).not.toHaveProperty('note')
})
