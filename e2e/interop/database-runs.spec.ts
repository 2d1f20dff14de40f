import { configFromCard, save } from '@/e2e/cards/from-card'
import { startPostgres, type Postgres } from '@/e2e/cards/postgres'
import { chain, deadLettersOf, ended, leavesNothing, post, trial } from '@/e2e/runs/support'
import { connectClient } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, unique } from '@/e2e/support/fixtures'
import { fill, press } from '@/e2e/support/form'
import type { Json } from '@/e2e/support/http'
import { shows } from '@/e2e/worker/observe'
import { DEBEZIUM_MYSQL, MONGODB } from './database-bundles'
import { databaseTest } from './database-worker'
import { startMongoDb } from './mongodb-server'
import { startMySql } from './mysql-server'

const test = databaseTest(DEBEZIUM_MYSQL, MONGODB).extend<{ app: Deployment; postgres: Postgres }>({
  async app({ worker, deploy, stack, topics }, use) {
    await worker.ready()
    const app = await deploy({
      settings: (s) => Object.assign(s.clusters.dev, { url: worker.url, autoRestart: { enabled: false } }),
    })
    await expect
      .poll(async () => (await app.api('admin').request('GET', '/api/v1/clusters')).body.items[0].condition)
      .toBe('ok')
    await use(app)
    for (const offsetsTopic of (await topics.list()).filter((topic) => /^databases-.*-offsets$/.test(topic)))
      await leavesNothing({ ...stack, connect: worker.url, offsetsTopic }, app)
  },
  async postgres({}, use) {
    const postgres = await startPostgres()
    await use(postgres)
    await postgres.close()
  },
})

const topicsOf = ({ records }: Json) => records.map(({ topic }: Json) => topic.split('.').at(-1))
const row = (id: number, ...more: string[]) => {
  const fields = ['id', ...more].map((field) => ({ field, type: 'int32' }))
  return JSON.stringify({
    schema: { type: 'struct', fields },
    payload: Object.fromEntries(fields.map(({ field }) => [field, id])),
  })
}

const rows = (...ids: number[]) => ids.map((id): [string, string] => [row(id), row(id, 'size')])

const deadLettersIn = (topic: string) => ({
  'errors.deadletterqueue.topic.name': topic,
  'errors.deadletterqueue.topic.replication.factor': '-1',
  'errors.deadletterqueue.context.headers.enable': 'true',
})

test("PostgreSQL's trial leaves no slot, and a table is added with no second snapshot of the others", async ({
  app,
  worker,
  postgres,
  kcat,
  page,
}) => {
  await postgres.sql(`
    CREATE ROLE capture LOGIN REPLICATION PASSWORD 'capture-secret';
    GRANT CREATE ON DATABASE postgres TO capture; GRANT CREATE ON SCHEMA public TO capture;
    CREATE TABLE foreign_owned (id int PRIMARY KEY); GRANT SELECT ON foreign_owned TO capture;
    SET ROLE capture;
    CREATE TABLE orders (id int PRIMARY KEY, note text); INSERT INTO orders SELECT n, 'order' FROM generate_series(1, 50) n;
    CREATE TABLE "Customers" (id int PRIMARY KEY); INSERT INTO "Customers" VALUES (1), (2), (3);
    CREATE TABLE refunds (id int PRIMARY KEY); INSERT INTO refunds VALUES (1);
    CREATE TABLE empty (id int PRIMARY KEY);
    CREATE TABLE keyless (id int)`)
  const [name, api] = [unique('shop'), app.api('engineer')]
  const topicPrefix = `payments.${name}`
  const login = {
    hostname: '127.0.0.1',
    port: String(postgres.port),
    dbname: 'postgres',
    user: 'capture',
    password: 'capture-secret',
  }
  const card = (tables: string) =>
    configFromCard(worker.url, 'debezium-postgresql-source', {
      ...login,
      tables,
      topicPrefix,
      format: 'json',
      slot: 'shop',
      publication: 'shop',
    })
  const serverState = () =>
    postgres.sql('SELECT slot_name FROM pg_replication_slots UNION ALL SELECT pubname FROM pg_publication')

  const unwrap = chain({ row: ['ExtractField$Value', { field: 'after' }] })
  const found = await trial(api, name, {
    config: { ...(await card('public.orders,public.refnuds,public.empty,public.Cust.*')), ...unwrap },
  })
  expect(found.results).toMatchObject({
    starts: 'passed',
    'signs in': 'passed',
    tables: 'failed',
    'transforms.row': 'passed',
    converters: 'passed',
  })
  expect(found.check('tables')).toMatchObject({
    key: 'table.include.list',
    message: 'No table that the user can see matches public.refnuds.',
  })
  expect(topicsOf(found).sort()).toEqual([...Array(3).fill('Customers'), ...Array(5).fill('orders')])
  expect(found.records.map(({ output }: Json) => output)).toContain('{"id":1,"note":"order"}')
  expect(await serverState()).toBe('')

  const config = await card('public.orders')
  await save(app, name, config)
  const read = async (table: string) =>
    (await kcat.read(`${topicPrefix}.public.${table}`)).map(({ value }) => JSON.parse(value!).op)
  await expect.poll(() => read('orders')).toHaveLength(50)
  await shows(api, name, { health: 'running' })
  expect((await trial(api, name, { config })).results).toMatchObject({ tables: 'passed' })
  expect(await serverState()).toBe('shop\nshop')

  for (const [table, reason] of Object.entries({
    keyless: 'no primary key',
    foreign_owned: 'cannot add it',
    nosuch: 'no table',
    customers: 'spells it public.Customers',
  }))
    expect(await post(api, name, '/tables', { table: `public.${table}` })).toMatchObject({
      status: 422,
      body: { detail: expect.stringContaining(reason) },
    })
  expect(await postgres.sql('UPDATE keyless SET id = 1')).toBe('UPDATE 0')

  await app.startSession(page, 'engineer')
  await page.goto(`${app.url}/clusters/dev/connectors/${name}`)
  await press(page, 'Add a table')
  await fill(page, { Table: 'public.Customers' })
  await press(page, 'Add and backfill')
  await expect(page.getByText('public.Customers is backfilled, with 3 rows.')).toBeVisible({ timeout: 90_000 })
  const added = await post(api, name, '/tables', { table: 'public.refunds' })
  expect(added.status, added.text).toBe(200)
  expect(await ended(api, name)).toMatchObject({ state: 'done', message: 'public.refunds is backfilled, with 1 row.' })

  await postgres.sql(`INSERT INTO "Customers" VALUES (4); INSERT INTO orders VALUES (51, 'new')`)
  await expect.poll(() => read('orders')).toEqual([...Array(50).fill('r'), 'c'])
  expect([await read('Customers'), await read('refunds')]).toEqual([['r', 'r', 'r', 'c'], ['r']])
})

test("MySQL's trial writes no history, and a table is added", async ({ app, worker, kcat, topics }) => {
  const mysql = await startMySql()
  try {
    await mysql.sql(`
      CREATE USER capture IDENTIFIED BY 'capture-secret';
      GRANT SELECT, RELOAD, SHOW DATABASES, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO capture;
      CREATE DATABASE shop;
      CREATE TABLE shop.orders (id int PRIMARY KEY); INSERT INTO shop.orders VALUES (1), (2), (3), (4), (5), (6);
      CREATE TABLE shop.refunds (id int PRIMARY KEY); INSERT INTO shop.refunds VALUES (1), (2);
      CREATE TABLE shop.keyless (id int); INSERT INTO shop.keyless VALUES (1)`)
    const [name, api] = [unique('shop'), app.api('engineer')]
    const topicPrefix = `payments.${name}`
    const login = {
      hostname: '127.0.0.1',
      port: String(mysql.port),
      user: 'capture',
      password: 'capture-secret',
      topicPrefix,
    }
    const card = (tables: string) => configFromCard(worker.url, 'debezium-mysql-source', { ...login, tables })
    const found = await trial(api, name, { config: await card('shop.orders,shop.nosuch') })
    expect(found.check('tables').message).toContain('matches shop.nosuch.')
    expect(topicsOf(found)).toEqual(Array(5).fill('orders'))
    expect((await topics.list()).filter((topic) => topic.includes(name))).toEqual([])

    await save(app, name, await card('shop.orders'))
    await expect.poll(() => kcat.read(`${topicPrefix}.shop.orders`)).toHaveLength(6)
    await expect
      .poll(async () => (await connectClient(worker.url).request('GET', `/connectors/${name}/offsets`)).text)
      .toContain('gtids')
    expect((await post(api, name, '/tables', { table: 'shop.keyless' })).body.detail).toContain('no primary key')
    const added = await post(api, name, '/tables', { table: 'shop.refunds' })
    expect(added.status, added.text).toBe(200)
    expect(await ended(api, name)).toMatchObject({ state: 'done', message: 'shop.refunds is backfilled, with 2 rows.' })
    expect(
      [await kcat.read(`${topicPrefix}.shop.orders`), await kcat.read(`${topicPrefix}.shop.refunds`)].map(
        ({ length }) => length,
      ),
    ).toEqual([6, 2])
  } finally {
    await mysql.close()
  }
})

test('the JDBC sink is tried without a write, and its dead letters are resent into the right table', async ({
  app,
  worker,
  postgres,
  kcat,
}) => {
  await postgres.sql(`CREATE ROLE loader LOGIN SUPERUSER PASSWORD 'loader-secret'`)
  const [name, api] = [unique('load'), app.api('engineer')]
  const topic = `payments.${name}.orders`
  await kcat.produceAll(topic, [
    [row(1), row(1, 'size')],
    [row(2), row(2, 'size')],
    [row(3), 'broken'],
  ])
  const url = `jdbc:postgresql://127.0.0.1:${postgres.port}/postgres`
  const errors = { ...deadLettersIn(`${topic}-dead`), 'errors.tolerance': 'all' }
  const card = async (password: string) => ({
    ...(await configFromCard(worker.url, 'debezium-jdbc-sink', { topics: topic, url, user: 'loader', password })),
    ...errors,
  })
  expect((await trial(api, name, { config: await card('wrong-secret') })).check('signs in')).toMatchObject({
    result: 'failed',
    key: 'connection.password',
  })

  const config = await card('loader-secret')
  const wrong = { ...config, ...chain({ key: ['ValueToKey', { fields: 'ident' }] }), transforms: 'tableName,key' }
  const found = await trial(api, name, { config: wrong })
  expect(found.results).toMatchObject({
    'signs in': 'passed',
    'transforms.tableName': 'passed',
    'transforms.key': 'failed',
  })
  expect(found.check('transforms.key').key).toBe('transforms.key.fields')
  expect(found.records[0].steps[1]).toMatchObject({ topic: 'orders', fields: ['id', 'size'] })
  expect(await postgres.sql(`SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`)).toBe('0')

  await save(app, name, wrong)
  await expect.poll(() => deadLettersOf(api, name)).toMatchObject({ total: 3 })
  await api.put(name, { config: { ...config, 'consumer.override.auto.offset.reset': 'latest' } })
  await shows(api, name, { sync: 'synced', health: 'running' })
  expect((await post(api, name, '/dead-letters/resend')).status).toBe(200)
  expect(await ended(api, name)).toMatchObject({
    message: '2 of 3 dead letters delivered. 1 failed again, and stays open.',
  })
  expect(await postgres.sql('SELECT id, size FROM orders ORDER BY id')).toBe('1|1\n2|2')
})

test('a row that the database rejects is set aside, all others arrive, and it is resent once the table takes it', async ({
  app,
  worker,
  postgres,
  kcat,
  topics,
  page,
}) => {
  await postgres.sql(`
    CREATE ROLE loader LOGIN SUPERUSER PASSWORD 'loader-secret';
    CREATE TABLE items (id int PRIMARY KEY, size int CHECK (size <> 2));
    CREATE TABLE orders (id int PRIMARY KEY, size int CONSTRAINT lucky CHECK (size <> 13) CONSTRAINT also CHECK (size <> 17))`)
  const [name, api] = [unique('load'), app.api('engineer')]
  const [items, orders] = [`payments.${name}.items`, `payments.${name}.orders`]
  const idsIn = async (table: string) =>
    (await postgres.sql(`SELECT id FROM ${table} ORDER BY id`)).split('\n').map(Number)
  await topics.create(items, {}, 4)
  await kcat.produceAll(orders, rows(10, 11, 12))
  await kcat.produceAll(orders, rows(99), { headers: { dropped: 'yes' } })
  await kcat.produceAll(orders, rows(13, 14, 15, 17, 18))

  const url = `jdbc:postgresql://127.0.0.1:${postgres.port}/postgres`
  const entries = { topics: `${items},${orders}`, url, user: 'loader', password: 'loader-secret' }
  await save(app, name, {
    ...(await configFromCard(worker.url, 'debezium-jdbc-sink', entries)),
    ...deadLettersIn(`payments.${name}-dead`),
    ...chain({ drop: ['Filter', { predicate: 'isDropped' }] }),
    transforms: 'drop,tableName',
    predicates: 'isDropped',
    'predicates.isDropped.type': 'org.apache.kafka.connect.transforms.predicates.HasHeaderKey',
    'predicates.isDropped.name': 'dropped',
  })
  await shows(api, name, { health: 'failed' })
  await kcat.produceAll(items, rows(1), { args: ['-p', '0'] })
  const saved = await connectClient(worker.url).config(name)

  await app.startSession(page, 'engineer')
  await page.goto(`${app.url}/clusters/dev/connectors/${name}`)
  await press(page, 'Set it aside')
  await expect(page.getByText(`The sink has moved past ${orders}, partition 0, offset 4.`)).toBeVisible({
    timeout: 120_000,
  })
  await expect.poll(() => deadLettersOf(api, name, '/stopping')).toMatchObject({ unread: true })
  await shows(api, name, { health: 'failed', sync: 'synced' })
  expect((await post(api, name, '/set-aside')).status).toBe(200)
  expect(await ended(api, name)).toMatchObject({ state: 'done', message: expect.stringContaining('offset 7.') })
  await expect.poll(() => idsIn('orders')).toEqual([10, 11, 12, 14, 15, 18])
  await expect.poll(() => idsIn('items')).toEqual([1])
  expect(await connectClient(worker.url).config(name)).toEqual(saved)
  expect(await deadLettersOf(api, name)).toMatchObject({
    total: 2,
    items: [7, 4].map((offset) => ({ offset, stage: 'TASK_PUT', progress: 'skipped' })),
    causes: [{ count: 1 }, { count: 1 }],
  })

  async function resendAfter(change: string) {
    await postgres.sql(`ALTER TABLE orders ${change}`)
    await shows(api, name, { health: 'running', sync: 'synced' })
    expect((await post(api, name, '/dead-letters/resend')).status).toBe(200)
    return (await ended(api, name)).message
  }
  expect(await resendAfter('RENAME CONSTRAINT lucky TO renamed')).toBe(
    '0 of 2 dead letters delivered. 2 failed again, and stay open.',
  )
  expect(await resendAfter('DROP CONSTRAINT also')).toBe(
    '1 of 2 dead letters delivered. 1 failed again, and stays open.',
  )
  expect(await idsIn('orders')).toEqual([10, 11, 12, 14, 15, 17, 18])
  expect(await deadLettersOf(api, name)).toMatchObject({
    items: [{ topic: orders, offset: 4 }],
    causes: [{ message: expect.stringContaining('"renamed"') }],
  })
  expect(await resendAfter('DROP CONSTRAINT renamed')).toBe('1 of 1 dead letter delivered.')
  expect(await idsIn('orders')).toEqual([10, 11, 12, 13, 14, 15, 17, 18])

  const setAside = async () => {
    await shows(api, name, { health: 'failed', sync: 'synced' })
    expect((await post(api, name, '/set-aside')).status).toBe(200)
    return ended(api, name, 240_000)
  }
  await test.step('it is found among partitions that all have records waiting', async () => {
    await kcat.produceAll(items, rows(2, 3), { args: ['-p', '1'] })
    await shows(api, name, { health: 'failed' })
    for (const partition of [0, 2, 3])
      await kcat.produceAll(items, rows(20 + partition, 30 + partition), { args: ['-p', `${partition}`] })
    expect(await setAside()).toMatchObject({
      state: 'done',
      message: expect.stringContaining('partition 1, offset 0.'),
    })
    await expect.poll(() => idsIn('items')).toEqual([1, 3, 20, 22, 23, 30, 32, 33])
  })

  await test.step('with a rejected row in each of two partitions, neither is known to be, and none is skipped', async () => {
    for (const partition of ['0', '1']) await kcat.produceAll(items, rows(2, 4), { args: ['-p', partition] })
    expect(await setAside()).toMatchObject({
      state: 'failed',
      message: expect.stringMatching(/^Nothing was set aside.*which of 2 records/),
    })
    expect(await deadLettersOf(api, name)).toMatchObject({ total: 1 })
    expect(await connectClient(worker.url).config(name)).toEqual(saved)
  })
})

test('a row whose parent waits behind the rejected one is not taken for it', async ({
  app,
  worker,
  postgres,
  kcat,
  topics,
}) => {
  // The error names a domain, and no table, so the search begins with the children.
  await postgres.sql(`
    CREATE ROLE loader LOGIN SUPERUSER PASSWORD 'loader-secret';
    CREATE DOMAIN lucky AS int CHECK (VALUE <> 13);
    CREATE TABLE parents (id int PRIMARY KEY, size lucky);
    CREATE TABLE children (id int PRIMARY KEY, size int REFERENCES parents)`)
  const [name, api] = [unique('load'), app.api('engineer')]
  const [children, parents] = [`payments.${name}.children`, `payments.${name}.parents`]
  await topics.create(children)
  await kcat.produceAll(parents, rows(12, 13, 14, 15))
  const url = `jdbc:postgresql://127.0.0.1:${postgres.port}/postgres`
  const entries = { topics: `${children},${parents}`, url, user: 'loader', password: 'loader-secret' }
  await save(app, name, {
    ...(await configFromCard(worker.url, 'debezium-jdbc-sink', entries)),
    ...deadLettersIn(`payments.${name}-dead`),
  })
  await shows(api, name, { health: 'failed', sync: 'synced' })
  await kcat.produceAll(children, rows(14, 15))

  expect((await post(api, name, '/set-aside')).status).toBe(200)
  expect(await ended(api, name, 240_000)).toMatchObject({ state: 'done' })
  expect((await deadLettersOf(api, name)).items).toMatchObject([{ topic: parents, offset: 1 }])
})

test("MongoDB's source is tried, and its sink takes a resend into the topic's collection", async ({
  app,
  worker,
  kcat,
}) => {
  const mongodb = await startMongoDb()
  try {
    await mongodb.client
      .db('admin')
      .command({ createUser: 'app', pwd: 'mongo-secret', roles: ['readWriteAnyDatabase'] })
    await mongodb.client.db('shop').collection('orders').insertOne({ size: 7 })
    const [name, api] = [unique('documents'), app.api('engineer')]
    const [topic, uri] = [`payments.${name}`, `mongodb://app:mongo-secret@${mongodb.address}/?authSource=admin`]
    const found = await trial(api, name, {
      config: await configFromCard(worker.url, 'mongodb-source', { uri, database: 'shop', topicPrefix: topic }),
    })
    expect(found.records).toMatchObject([{ topic: `${topic}.shop.orders`, output: expect.stringContaining('size') }])

    await kcat.produceAll(topic, [
      ['a', '{"_id": 1}'],
      ['b', '{"_id": 2}'],
    ])
    const errors = { ...deadLettersIn(`${topic}-dead`), 'errors.tolerance': 'all' }
    const config = {
      ...(await configFromCard(worker.url, 'mongodb-sink', { topics: topic, uri, database: 'copy' })),
      ...errors,
    }
    await save(app, name, { ...config, 'value.converter': 'org.apache.kafka.connect.json.JsonConverter' })
    await expect.poll(() => deadLettersOf(api, name)).toMatchObject({ total: 2 })
    expect((await trial(api, name, { config })).results).toMatchObject({ 'signs in': 'passed', converters: 'passed' })
    await api.put(name, { config })
    await shows(api, name, { sync: 'synced', health: 'running' })
    const documents = () => mongodb.client.db('copy').collection(topic).find().toArray()
    expect(await documents()).toEqual([])
    await post(api, name, '/dead-letters/resend')
    expect(await ended(api, name)).toMatchObject({ message: '2 of 2 dead letters delivered.' })
    expect(await documents()).toEqual([{ _id: 1 }, { _id: 2 }])
  } finally {
    await mongodb.close()
  }
})
