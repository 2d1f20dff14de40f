import { writeFileSync } from 'node:fs'
import { expect, test, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, press, reviewAndSave } from '@/e2e/support/form'

const MIRROR = 'org.apache.kafka.connect.mirror'

test('a generated form moves records, saves no default, and is used again to edit', async ({
  page,
  patchbay,
  kcat,
  topics,
  connect,
}, testInfo) => {
  const name = unique('lines')
  const [file, topic] = [testInfo.outputPath('lines.txt'), `payments.${name}`]
  writeFileSync(file, 'one\ntwo\n')
  await topics.create(topic)
  await patchbay.startSession(page, 'admin')
  await page.goto(`${patchbay.url}/catalog?q=filestream`)
  await page.getByRole('link', { name: 'File Stream source' }).click()
  await formReady(page)
  await fill(page, { Name: name, File: file })
  await press(page, 'Review')
  await expect(field(page, 'Topic')).toHaveAccessibleDescription(/required/)
  await fill(page, { Topic: topic })
  await reviewAndSave(page, name)
  await expect.poll(() => kcat.read(topic)).toMatchObject([{ value: 'one' }, { value: 'two' }])
  expect(Object.keys(await connect.config(name)).sort()).toEqual(['connector.class', 'file', 'name', 'topic'])

  await page.getByRole('link', { name: 'Edit', exact: true }).click()
  await expect(field(page, 'File')).toHaveValue(file)
  const offered = await patchbay.api('engineer').request('GET', '/api/v1/clusters/dev/cards')
  expect(offered.body.items).toContainEqual(expect.objectContaining({ id: 'mirror-maker', ready: true }))
  expect(offered.text).not.toContain('FileStream')
  await patchbay.api('admin').delete(name)
  await expect.poll(() => connect.has(name)).toBe(false)
})

test('a settings card leads the catalog and is recognised on edit, and one with a secret is withheld', async ({
  page,
  deploy,
  kcat,
  topics,
}) => {
  const name = unique('pulse')
  const topic = `payments.${name}`
  const patchbay = await deploy({
    settings: (settings) => {
      settings.cards = {
        pulse: {
          title: 'Team pulse',
          class: 'org.apache.camel.kafkaconnector.CamelSourceConnector',
          fixed: { 'camel.source.component': 'timer', 'camel.source.path.timerName': 'pulse' },
          fields: [
            { key: 'topics', label: 'Pulse topic' },
            { key: 'camel.source.endpoint.period', label: 'Pace', choices: ['200', '5000'] },
          ],
        },
        leaky: {
          title: 'Leaky',
          class: `${MIRROR}.MirrorHeartbeatConnector`,
          fixed: { 'ssl.truststore.certificates': 'only-the-definition-tells' },
        },
      }
    },
  })
  await topics.create(topic)
  await patchbay.startSession(page, 'engineer')
  for (const path of ['clusters/dev/new/leaky', 'catalog']) {
    await page.goto(`${patchbay.url}/${path}`)
    await expect(page.getByText(/cards.leaky.fixed.ssl.truststore.certificates holds a secret/)).toBeVisible()
    expect(await page.content()).not.toContain('only-the-definition-tells')
  }
  await page.getByRole('region', { name: 'Cards' }).getByRole('link').first().click()
  await formReady(page)
  await fill(page, { Name: name, 'Pulse topic': topic })
  await field(page, 'Pace').selectOption('200')
  await reviewAndSave(page, name)
  await expect.poll(async () => (await kcat.read(topic)).length).toBeGreaterThan(0)
  await page.getByRole('link', { name: 'Edit', exact: true }).click()
  await expect(field(page, 'Pace')).toHaveValue('200')
})

test('a mirror is made from picked topics, together with its checkpoints and heartbeats', async ({
  page,
  patchbay,
  kcat,
  topics,
  connect,
}) => {
  const name = unique('mirror')
  const topic = `payments.${name}`
  const names = [name, `${name}-checkpoints`, `${name}-heartbeats`]
  await topics.create(topic)
  await kcat.produce(topic, 'k', 'mirrored')
  await patchbay.startSession(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/new/mirror-maker`)
  await formReady(page)
  await fill(page, { Name: name })
  await field(page, 'Source cluster').selectOption('primary')
  await field(page, 'Target cluster').selectOption('backup')
  await fill(page, { 'Find topics of primary': name })
  await expect(page.getByRole('group', { name: 'Topics of primary' }).getByRole('checkbox')).toHaveCount(1)
  await page.getByRole('checkbox', { name: topic }).check()
  await expect(field(page, 'Kafka topics')).toHaveValue(topic)
  await expect(page.getByRole('group', { name: 'Topics of primary' })).toContainText(`primary.${topic}`)

  await press(page, 'Review')
  for (const kind of ['Checkpoint', 'Heartbeat']) {
    const companion = page.getByRole('group', { name: `${kind}s` })
    await companion.getByRole('checkbox').check()
    await expect(companion).toContainText(`Mirror${kind}Connector`)
  }
  await press(page, 'Back to the form')
  await press(page, 'Review')
  await press(page, 'Create 3 connectors')
  await page.waitForURL(`**/connectors/${name}`)
  for (const each of names) await expect.poll(() => connect.state(each)).toBe('RUNNING')
  await expect.poll(() => topics.list()).toEqual(expect.arrayContaining([`primary.${topic}`, 'heartbeats']))
  await expect.poll(() => kcat.read(`primary.${topic}`)).toMatchObject([{ key: 'k', value: 'mirrored' }])
  await expect.poll(async () => (await kcat.read('heartbeats')).length).toBeGreaterThan(0)
  const admin = patchbay.api('admin')
  const config = { ...(await admin.get(names[1])).body.config, 'replication.policy.separator': '_' }
  const checked = await admin.request('POST', `${admin.path(names[1])}/validate`, { body: { config } })
  expect(checked.body.warnings).toContainEqual({
    key: 'replication.policy.separator',
    message: expect.stringContaining('The mirror'),
  })
  for (const each of names) await admin.delete(each)
  for (const each of names) await expect.poll(() => connect.has(each)).toBe(false)
})

test('a mirror that keeps names is refused if a stored one runs against it', async ({ deploy, stack, kafkaProxy }) => {
  const patchbay = await deploy({ start: false })
  // Without a worker, nothing that is saved here is started.
  await patchbay.start({ only: 'web' })
  const mirror = (from: number, to: number) => ({
    config: {
      'connector.class': `${MIRROR}.MirrorSourceConnector`,
      'replication.policy.class': `${MIRROR}.IdentityReplicationPolicy`,
      'source.cluster.alias': `site${from}`,
      'source.cluster.bootstrap.servers': from === 1 ? stack.brokers[0] : kafkaProxy.brokers[0],
      'target.cluster.alias': `site${to}`,
      'target.cluster.bootstrap.servers': to === 1 ? stack.brokers[0] : kafkaProxy.brokers[0],
      topics: 'payments.both-ways',
    },
  })
  const there = unique('there')
  expect((await patchbay.api('admin').put(there, mirror(1, 2))).status).toBe(201)
  const back = await patchbay.api('admin').put(unique('back'), mirror(2, 1))
  expect(back.body.errors).toEqual([{ key: 'topics', message: expect.stringContaining(`through "${there}"`) }])
})
