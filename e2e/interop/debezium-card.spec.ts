import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { configFromCard, save } from '@/e2e/cards/from-card'
import { startPostgres, type Postgres } from '@/e2e/cards/postgres'
import { DEBEZIUM } from '@/e2e/support/bundles'
import { expect, test as base, unique } from '@/e2e/support/fixtures'
import { startConnect } from '@/e2e/support/stack'
import { shows } from '@/e2e/worker/observe'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { startPasswordReceiver } from './password-receiver'

const test = base.extend<{ postgres: Postgres; worker: Awaited<ReturnType<typeof startConnect>> }>({
  async postgres({}, use) {
    const postgres = await startPostgres()
    await use(postgres)
    await postgres.close()
  },
  async worker({ stack }, use, info) {
    const groupId = unique('debezium')
    const dir = join(stack.dir, groupId)
    const worker = await startConnect(stack, { dir, groupId, plugins: [await resolveBundle(DEBEZIUM)] })
    await use(worker)
    await worker.stop(1000)
    if (info.status !== info.expectedStatus) await info.attach('connect.log', { path: worker.log })
    await rm(dir, { recursive: true, force: true })
  },
})

test('the Debezium card streams a table, and warns of a missing table, of a shared slot and of a paused one', async ({
  worker,
  postgres,
  deploy,
  kcat,
  page,
}) => {
  const patchbay = await deploy({
    settings(settings) {
      settings.clusters.dev.url = worker.url
      settings.lag = { sampleSeconds: 1 }
      settings.warnings = { missingTablesSeconds: 1, topicsSeconds: 1 }
    },
  })
  await postgres.sql(`
    CREATE ROLE capture LOGIN REPLICATION PASSWORD 'p&ss word';
    GRANT CREATE ON DATABASE postgres TO capture;
    CREATE TABLE orders (id int PRIMARY KEY, amount numeric(8, 2));
    ALTER TABLE orders OWNER TO capture;
    INSERT INTO orders VALUES (1, 9.50)`)
  await Promise.all([worker.ready(), patchbay.startSession(page, 'engineer')])

  const name = unique('orders')
  const config = await configFromCard(worker.url, 'debezium-postgresql-source', {
    hostname: '127.0.0.1',
    port: String(postgres.port),
    dbname: 'postgres',
    user: 'capture',
    password: 'p&ss word',
    tables: 'public.orders,public.refnuds',
    format: 'json',
    slot: 'orders',
    publication: 'orders',
    topicPrefix: `payments.${name}`,
  })
  await save(patchbay, name, config)
  const changes = async () =>
    (await kcat.read(`payments.${name}.public.orders`)).map(({ key, value }) => [key, JSON.parse(value ?? 'null')])
  await expect.poll(changes).toHaveLength(1)
  await shows(patchbay.api('engineer'), name, {
    health: 'running',
    warnings: [{ kind: 'missing-tables', names: ['public.refnuds'] }],
  })
  await postgres.sql(
    'INSERT INTO orders VALUES (2, 1); UPDATE orders SET amount = 2.25 WHERE id = 2; DELETE FROM orders WHERE id = 1',
  )
  await expect.poll(changes).toMatchObject([
    ['{"id":1}', { op: 'r', after: { id: 1, amount: '9.50' } }],
    ['{"id":2}', { op: 'c', after: { amount: '1.00' } }],
    ['{"id":2}', { op: 'u', after: { amount: '2.25' } }],
    ['{"id":1}', { op: 'd', after: null }],
    ['{"id":1}', null],
  ])
  expect(await postgres.sql('SELECT slot_name, plugin FROM pg_replication_slots')).toBe('orders|pgoutput')

  const api = patchbay.api('engineer')
  const warnings = async (as: string) =>
    (await api.request('POST', `${api.path(as)}/validate`, { body: { config } })).body.warnings
  expect(await warnings(name)).toEqual([])
  expect(await warnings('second')).toEqual([{ key: 'slot.name', message: expect.stringContaining(name) }])

  const notice = page.getByText('The replication slot "orders" can fill')
  await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}`)
  await expect(page.getByRole('group', { name: 'Health' })).toContainText('Running')
  await expect(notice).toBeHidden()
  await page.getByRole('button', { name: 'Accept as empty' }).click()
  await page.getByRole('button', { name: 'Accept', exact: true }).click()
  await expect(page.getByText('Accepted as empty: public.refnuds')).toBeVisible()
  await expect(page.getByText('Missing tables')).toBeHidden()
  await page.getByRole('button', { name: 'Pause' }).click()
  await expect(notice).toBeVisible()

  await test.step("its validation logs in, but never at a held outside write's address with the stored password", async () => {
    const receiver = await startPasswordReceiver()
    try {
      await patchbay.stop()
      await patchbay.configure((settings) => (settings.clusters.dev.review = true))
      await patchbay.start()
      const record = JSON.parse((await kcat.last(patchbay.topics.registry, name)).value)
      await kcat.produce(patchbay.topics.registry, name, { ...record, 'database.port': String(receiver.port) })
      await expect.poll(async () => (await api.get(name)).body.changedBy).toBeNull()
      const edited = { ...(await api.get(name)).body.config, 'max.batch.size': '100' }
      for (const password of ['[hidden]', 'typed-password']) {
        const body = { config: { ...edited, 'database.password': password } }
        await api.request('POST', `${api.path(name)}/validate`, { body })
      }
      expect([...receiver.passwords]).toEqual(['typed-password'])
    } finally {
      receiver.close()
    }
  })
})
