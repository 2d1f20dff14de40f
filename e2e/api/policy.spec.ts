import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { through } from '@/e2e/worker/observe'

test('policy judges a save, a validation and a batch alike, before Connect sees the config', async ({
  deploy,
  connectProxy,
  kcat,
}) => {
  const validated = () =>
    connectProxy.calls.filter(
      ({ path, body }) => path.endsWith('/config/validate') && !body.includes('patchbay-class-check'),
    )
  const patchbay = await deploy({
    start: false,
    settings: (settings) => {
      through(connectProxy, { forbidLiteralSecrets: true })(settings)
      settings.clusters.prod = { url: connectProxy.url, review: true }
      settings.policy = {
        rules: [{ effects: { tasks: 'warn', references: 'review' } }, { teams: ['growth'], quota: { connectors: 1 } }],
      }
    },
  })
  // Without a worker, nothing that is saved here is started.
  await patchbay.start({ only: 'web' })
  const [engineer, admin, name] = [patchbay.api('engineer'), patchbay.api('admin'), unique('policy')]
  const validate = async (config) =>
    (await engineer.request('POST', `${engineer.path(name)}/validate`, { body: { config } })).body
  const batch = async (api, connectors) =>
    (await api.request('POST', '/api/v1/clusters/dev/batch', { body: { connectors } })).body.items

  await test.step('a refusal names the key, the rule and what would pass', async () => {
    const config = timerConfig('growth.theirs')
    const errors = [{ key: 'topics', message: expect.stringMatching(/with "payments\.".*write-topics/) }]
    expect(await engineer.put(name, { config })).toMatchObject({ status: 422, body: { errors } })
    expect((await validate(config)).errors).toEqual(errors)
    expect(await batch(engineer, [{ name, config }])).toMatchObject([{ outcome: 'refused', errors }])
    const own = await engineer.put(name, { config: timerConfig(patchbay.topics.registry) })
    expect(own.body.errors[0].message).toContain('internal-topics')
    expect(validated()).toEqual([])
  })

  await test.step('a reference that waits for review is not resolved before its approval', async () => {
    const config = timerConfig('payments.ticks', { 'db.password': '${file:/secrets/growth/db:password}' })
    const { status, body } = await engineer.put(`${name}-borrowed`, { config })
    expect([status, body.checks.checkedByConnect, validated()]).toEqual([202, false, []])
    const verdict = { body: { revision: body.revision } }
    await patchbay.api('reviewer').request('POST', `/api/v1/requests/${body.id}/approve`, verdict)
    expect(validated()).toHaveLength(1)
  })

  await test.step('a rule that only warns lets the config on to Connect', async () => {
    expect(await validate(timerConfig('payments.ticks', { 'tasks.max': '99' }))).toMatchObject({
      errors: [],
      warnings: expect.arrayContaining([{ key: 'tasks.max', message: expect.stringContaining('32 or fewer') }]),
    })
    expect(validated()).toHaveLength(2)
  })

  const privileged = timerConfig('payments.ticks', { 'camel.source.url': 'timer:tick' })
  await test.step("an admin's config is shown as breaking a rule, and can be edited but not re-aimed", async () => {
    expect((await admin.put(name, { config: privileged, team: 'payments' })).status).toBe(201)
    expect((await engineer.get(name)).body.violations).toMatchObject([{ key: 'camel.source.url', rule: 'camel-keys' }])
    expect((await engineer.put(name, { config: { ...privileged, topics: 'payments.b' } })).status).toBe(200)
    expect((await engineer.put(name, { config: { ...privileged, 'camel.source.url': 'timer:b' } })).status).toBe(422)
  })

  await test.step('an outside write that waits for an admin excuses nothing', async () => {
    const prod = patchbay.api('engineer', { cluster: 'prod' })
    const worker = await patchbay.start({ only: 'worker', settings: (settings) => delete settings.clusters.dev })
    const saved = { config: timerConfig('payments.ticks'), team: 'payments', state: 'stopped' }
    await patchbay.api('admin', { cluster: 'prod' }).put(name, saved)
    await expect.poll(async () => (await prod.get(name)).body.sync).toBe('synced')
    await worker.kill()
    await kcat.produce(patchbay.registry('prod'), name, privileged)
    const answer = await prod.put(name, { config: { ...privileged, 'tasks.max': '1' } })
    expect(answer).toMatchObject({ status: 422, body: { errors: [{ key: 'camel.source.url' }] } })
  })

  await test.step('the ban on literal secrets binds admins too', async () => {
    const answer = await admin.put(unique('literal'), { config: timerConfig('a', { 'db.password': 'literal' }) })
    expect(answer.body.errors).toEqual([{ key: 'db.password', message: expect.stringContaining('literal-secrets') }])
  })

  await test.step("a batch's entries count towards a quota", async () => {
    const entries = ['a', 'b'].map((each) => ({ name: unique(each), config: timerConfig('growth.ticks') }))
    const items = await batch(patchbay.api('other-engineer'), entries)
    expect(items.map(({ outcome }) => outcome)).toEqual(['created', 'refused'])
  })
})
