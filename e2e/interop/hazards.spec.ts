import { type Postgres, startPostgres } from '@/e2e/cards/postgres'
import { environment } from '@/e2e/cli/shell'
import { violations } from '@/e2e/support/axe'
import { formReady, press, reviewAndSave } from '@/e2e/support/form'
import { runCli } from '@/e2e/support/serve-process'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { STRING_CONVERTER } from '@/lib/domain/catalog/cards/common'
import { BINARY, camel, test as base, expect, TEXT, unique } from './kamelet-worker'

const test = base.extend<object, { postgres: Postgres }>({
  postgres: [
    async ({}, use) => {
      const postgres = await startPostgres()
      await postgres.sql("CREATE USER reader SUPERUSER PASSWORD 'made-up'")
      await use(postgres)
      await postgres.close()
    },
    { scope: 'worker', timeout: 120_000 },
  ],
})

const SQL = [...camel('sql', 'jackson'), 'org.postgresql:postgresql:42.7.10', 'org.apache.commons:commons-dbcp2:2.14.0']

test.use({
  workerSetup: {
    plugins: [{ name: 'hazards', kamelets: ['http-sink', 'postgresql-source'], artifacts: [...camel('http'), ...SQL] }],
    settings: (settings) => (settings.clusters.dev.autoRestart = { firstSeconds: 1 }),
  },
})

/** A source as the last release's card made it, which reads the unsent rows of a new table and may mark them. */
async function outbox(postgres: Postgres, topic: string, marks = true) {
  const table = unique('outbox').replaceAll('-', '_')
  await postgres.sql(`CREATE TABLE ${table} (id serial PRIMARY KEY, body text, sent boolean DEFAULT false)`)
  const properties = {
    ...{ serverName: '127.0.0.1', serverPort: String(postgres.port), databaseName: 'postgres' },
    ...{ username: 'reader', password: 'made-up', delay: '200' },
    query: `SELECT id, body FROM ${table} WHERE NOT sent ORDER BY id`,
    ...(marks && { consumedQuery: `UPDATE ${table} SET sent = true WHERE id = :#id` }),
  }
  const config = {
    'connector.class': kameletClass('postgresql-source').class,
    topics: topic,
    'key.converter': STRING_CONVERTER,
    'value.converter': 'org.apache.kafka.connect.converters.ByteArrayConverter',
    'camel.main.streamCachingEnabled': 'false',
    ...Object.fromEntries(
      Object.entries(properties).map(([key, value]) => [`camel.kamelet.postgresql-source.${key}`, value]),
    ),
  }
  return {
    config,
    insert: (body = "'row'") => postgres.sql(`INSERT INTO ${table} (body) VALUES (${body})`),
    unsent: async () => Number(await postgres.sql(`SELECT count(*) FROM ${table} WHERE NOT sent`)),
  }
}

test('an old HTTP sink stays as it is until a click cures it', async ({
  page,
  patchbay,
  startConfig,
  connect,
  topics,
  records,
  receiver,
}) => {
  const topic = `payments.${unique('old')}`
  await topics.create(topic)
  const { name, config } = await startConfig({
    'connector.class': kameletClass('http-sink').class,
    topics: topic,
    'camel.kamelet.http-sink.url': `${receiver.url}/hook`,
    'camel.kamelet.http-sink.method': 'POST',
    'key.converter': STRING_CONVERTER,
    'value.converter': STRING_CONVERTER,
  })
  const received = () => receiver.requests.map(({ bytes }) => bytes)
  await records.produce(topic, [BINARY])
  await expect.poll(received).toHaveLength(1)
  expect(received()[0]).toHaveLength(512)

  await patchbay.signIn(page, 'engineer')
  await page.goto(`${patchbay.url}/registry?attention=true`)
  await expect(page.getByRole('row', { name })).toContainText('Harmful setting')
  await page.getByRole('link', { name }).click()
  const hazards = page.getByRole('list', { name: 'Harmful settings' }).getByRole('listitem')
  await expect(hazards).toHaveCount(3)
  await hazards.first().getByText('What it saves').click()
  await expect(hazards.first()).toContainText('ByteArrayConverter')
  expect(await violations(page)).toEqual([])
  expect(await connect.config(name)).toEqual({ ...config, name })
  //SHOT1

  await press(page, 'Send records as bytes')
  await expect(hazards).toHaveCount(2)
  await press(page, 'Retry failed writes')
  await expect(hazards).toHaveCount(1)

  await page.getByRole('link', { name: 'Edit', exact: true }).click()
  await formReady(page)
  //SHOT2
  await press(page, 'Skip tombstones')
  await reviewAndSave(page, name)
  await expect(page.getByRole('group', { name: 'Health' })).toContainText('Running')
  await expect(hazards).toHaveCount(0)
  const taskConfig = async () => (await connect.request('GET', `/connectors/${name}/tasks`)).body[0]?.config
  await expect.poll(taskConfig).toHaveProperty(['predicates'])

  // A restart may send the first record again.
  await records.produce(topic, [null, BINARY, TEXT])
  await expect.poll(() => received().slice(-2)).toEqual([BINARY, Buffer.from(TEXT)])
  expect(received().map(({ length }) => length)).not.toContain(0)
  expect((await patchbay.api('engineer').list({ attention: 'true', q: name })).body.items).toEqual([])
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/history`)
  await expect(page.getByText('Send records as bytes')).toBeVisible()
})

test('a source that marks its rows loses none to a pause, by any way in', async ({
  page,
  patchbay,
  startConfig,
  connect,
  postgres,
  topics,
  records,
}) => {
  test.slow()
  const topic = `payments.${unique('outbox')}`
  await topics.create(topic)
  const table = await outbox(postgres, topic)
  const source = await startConfig(table.config)
  const { name } = source
  const api = patchbay.api('engineer')
  await source.running()
  await patchbay.signIn(page, 'engineer')

  const ways = {
    async page() {
      await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}`)
      await press(page, 'Pause')
      await expect(page.getByText('stopped in Kafka Connect in place of a pause')).toBeVisible()
      //SHOT3
    },
    async cli() {
      const { code, stderr } = await runCli(['pause', name, '--wait'], { env: environment(patchbay, 'engineer') })
      expect(code, stderr).toBe(0)
    },
    async connectApi() {
      await api.request('PUT', `/connect/dev/connectors/${name}/pause`)
      const { body } = await api.request('GET', `/connect/dev/connectors/${name}/status`)
      expect(body.connector.state).toBe('PAUSED')
    },
    save: () => api.put(name, { config: { ...table.config, 'tasks.max': '1' }, state: 'paused' }),
  }
  const ids: number[] = []
  for (const [way, pause] of Object.entries(ways)) {
    await test.step(way, async () => {
      await pause()
      await expect.poll(() => connect.status(name)).toMatchObject({ connector: { state: 'STOPPED' }, tasks: [] })
      await table.insert()
      ids.push(ids.length + 1)
      await expect.poll(async () => (await api.get(name)).body).toMatchObject({ sync: 'synced', health: 'paused' })
      expect(await table.unsent()).toBe(1)
      await source.resume()
      await expect.poll(async () => (await records.texts(topic)).map((row) => JSON.parse(row!).id)).toEqual(ids)
    })
  }
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/history`)
  await expect(page.getByText('stopped in Kafka Connect in place of a pause')).toHaveCount(ids.length)
})

test('a failure that took a row stays failed, and says so', async ({
  page,
  patchbay,
  startConfig,
  postgres,
  topics,
  records,
}) => {
  const topic = `payments.${unique('large')}`
  await topics.create(topic)
  const [marked, kept] = [await outbox(postgres, topic), await outbox(postgres, topic, false)]
  const detail = async ({ name }: { name: string }) => (await patchbay.api('admin').get(name)).body
  const TOO_LARGE = "repeat('x', 1500000)"
  await marked.insert(TOO_LARGE)
  const lossy = await startConfig(marked.config)
  await expect.poll(() => detail(lossy)).toMatchObject({ health: 'failed', warning: 'May have lost data' })
  expect([await marked.unsent(), await records.read(topic)]).toEqual([0, []])

  // The same failure of a source that marks nothing comes later, and is restarted.
  await kept.insert(TOO_LARGE)
  const harmless = await startConfig(kept.config)
  await expect.poll(async () => (await detail(harmless)).autoRestart.count).toBeGreaterThan(0)
  await harmless.stop()
  expect(await detail(lossy)).toMatchObject({ health: 'failed', autoRestart: { count: 0, nextAt: null } })

  await patchbay.signIn(page, 'engineer')
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${lossy.name}`)
  await expect(page.getByText('unmark those that are missing')).toBeVisible()
  //SHOT4
  await lossy.restart()
  await expect.poll(() => detail(lossy)).toMatchObject({ health: 'running', warning: null })
})
