import { join } from 'node:path'
import { save } from '@/e2e/cards/from-card'
import { type Postgres, startPostgres } from '@/e2e/cards/postgres'
import { violations } from '@/e2e/support/axe'
import { connectClient } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, reviewAndSave } from '@/e2e/support/form'
import { onPage, scriptsRun } from '@/e2e/support/pages'
import { fieldsOf, holds, type Values } from '@/lib/domain/catalog/card'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { startApicurio } from './apicurio'
import { databaseTest } from './database-worker'
import { runningConnector } from './running-connector'

const SOURCE = 'debezium-postgresql-source'
const SINK = 'debezium-jdbc-sink'
const ODD = 'a+b %41 &?# c'
/** A form's password field cannot hold a line break, so the browser signs in as another user than the API does. */
const TYPED = { user: `typed ${ODD}`, password: ` ${ODD} ` }
const SENT = { user: `sent ${ODD}`, password: `${ODD}\n\\é` }

async function usePostgres(use: (postgres: Postgres) => Promise<void>) {
  const postgres = await startPostgres()
  await postgres.sql(`CREATE ROLE app; GRANT CREATE ON DATABASE postgres TO app; GRANT CREATE ON SCHEMA public TO app`)
  for (const { user, password } of [TYPED, SENT])
    await postgres.sql(`CREATE ROLE "${user}" LOGIN REPLICATION IN ROLE app PASSWORD '${password}'`)
  await use(postgres)
  await postgres.close()
}

const test = databaseTest().extend<{ site: Deployment }, { shop: Postgres; copy: Postgres; registry: string }>({
  shop: [({}, use) => usePostgres(use), { scope: 'worker' }],
  copy: [({}, use) => usePostgres(use), { scope: 'worker' }],
  registry: [
    async ({ stack }, use) => {
      const registry = await startApicurio(stack.jvmFlags, join(stack.dir, `${unique('apicurio')}.log`))
      await registry.ready()
      await use(registry.url)
      await registry.stop()
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  async site({ worker, registry, deploy }, use, info) {
    await worker.ready()
    const cluster = { url: worker.url, schemaRegistry: { url: registry }, autoRestart: { enabled: false } }
    const site = await deploy({ settings: (settings) => Object.assign(settings.clusters.dev, cluster) })
    await use(site)
    await site.stop()
    const connect = connectClient(worker.url)
    await connect.removeAll(await connect.names())
    if (info.status !== info.expectedStatus) await info.attach('connect.log', { path: worker.log })
  },
})

const urlOf = ({ port }: Postgres) =>
  `jdbc:postgresql://127.0.0.1:${port}/postgres?sslmode=disable&ApplicationName=a%2Bb`

/** Saves a connector as an engineer, from the card that this deployment offers. */
async function start(site: Deployment, cardId: string, entries: Values) {
  const offer = async () => (await site.api('engineer').request('GET', `/api/v1/clusters/dev/cards/${cardId}`)).body
  await expect.poll(offer).toHaveProperty('binding')
  const bound = await offer()
  const values = { ...initialValues(bound), ...entries }
  expect(fieldsOf(bound).filter((each) => holds(each.when, values) && checkField(each, values[each.id]!))).toEqual([])
  const name = unique('pipeline')
  await save(site, name, toConfig(bound, values))
  return name
}

async function startSource(site: Deployment, shop: Postgres, entries: Values) {
  const slot = unique('slot').replaceAll('-', '_')
  const prefix = `payments.${unique('shop')}`
  const database = { hostname: '127.0.0.1', port: String(shop.port), dbname: 'postgres', ...SENT }
  const name = await start(site, SOURCE, { ...database, slot, publication: slot, topicPrefix: prefix, ...entries })
  return { name, prefix }
}

const startSink = (site: Deployment, copy: Postgres, entries: Values) =>
  start(site, SINK, { url: urlOf(copy), ...SENT, ...entries })

/** A table with a column of each common type. `large` is too long for PostgreSQL to repeat in an update. */
const createOrders = (table: string) => `
  SET ROLE app;
  CREATE TABLE ${table} (
    id int PRIMARY KEY, "Note ${ODD}" text, "order" int, amount numeric(20, 2), rate numeric, paid timestamptz,
    local timestamp, day date, term interval, scan bytea, large text, token uuid, extra jsonb, tags text[]
  );
  INSERT INTO ${table} VALUES (
    1, E'${ODD}\\r\\nü€😀', 1, 12345678901234567.89, 0.1234567890123456789012, '2024-03-31 01:30:00.123456+02',
    '2024-03-31 02:30:00.123456', '1999-12-31', '1 year 2 days 3.5 seconds',
    (SELECT decode(string_agg(lpad(to_hex(n), 2, '0'), ''), 'hex') FROM generate_series(0, 255) n),
    (SELECT string_agg(md5(n::text), '') FROM generate_series(1, 500) n), gen_random_uuid(), '{"a": 1.10}', '{a,"b c"}'
  );
  INSERT INTO ${table} (id) VALUES (2), (3)`

const changeOrders = (table: string) => `
  INSERT INTO ${table} (id, amount) VALUES (4, 0.10);
  UPDATE ${table} SET "order" = 2 WHERE id = 1;
  UPDATE ${table} SET large = (SELECT large FROM ${table} WHERE id = 1) WHERE id = 3;
  UPDATE ${table} SET id = 5 WHERE id = 3;
  DELETE FROM ${table} WHERE id = 2`

/** The casts are for the columns that the sink creates as text, or as json. */
const ORDERS = `id, "Note ${ODD}", "order", amount, rate, paid, local, day, term::interval, scan, md5(large), token, extra::jsonb, tags`

async function expectCopied(shop: Postgres, copy: Postgres, columns: string, table: string, target = table) {
  const rows = await shop.sql(`SELECT ${columns} FROM ${table} ORDER BY id`)
  expect(rows).not.toBe('')
  await expect.poll(() => copy.sql(`SELECT ${columns} FROM ${target} ORDER BY id`).catch(String)).toBe(rows)
}

test("an engineer copies a table to another database with the cards' defaults", async ({ site, shop, copy, page }) => {
  const [source, sink] = [unique('shop'), unique('copy')]
  await shop.sql(createOrders('orders'))
  await site.signIn(page, 'engineer')
  await page.goto(`${site.url}/catalog`)
  await page.getByRole('link', { name: 'Debezium PostgreSQL source' }).click()
  await formReady(page)
  await fill(page, {
    Name: source,
    Host: '127.0.0.1',
    Port: String(shop.port),
    'Database name': 'postgres',
    'User name': TYPED.user,
    Password: TYPED.password,
    Tables: 'public.orders',
    'Replication slot': 'orders',
    Publication: 'orders',
    'Topic prefix': `payments.${source}`,
  })
  await reviewAndSave(page, source)
  await expect(onPage(page).health).toContainText('Running')

  await onPage(page).link('Add a sink').click()
  await expect(page.getByText(`The source writes to payments.${source}.public.orders.`)).toBeVisible()
  await expect(page.getByRole('link', { name: 'Debezium PostgreSQL source' })).toBeHidden()
  expect(await violations(page)).toEqual([])
  await page.getByRole('link', { name: 'Debezium JDBC sink' }).click()
  await formReady(page)
  await expect(field(page, 'Kafka topics')).toHaveValue(`payments.${source}.public.orders`)
  await fill(page, { Name: sink, 'JDBC URL': urlOf(copy), 'User name': TYPED.user, Password: TYPED.password })
  expect(await violations(page)).toEqual([])
  await reviewAndSave(page, sink)
  await expectCopied(shop, copy, ORDERS, 'orders')
  await expect(onPage(page).link('Add a sink')).toBeHidden()

  await shop.sql(changeOrders('orders'))
  await expectCopied(shop, copy, ORDERS, 'orders')
  expect(await copy.sql('SELECT id FROM orders ORDER BY id')).toBe('1\n4\n5')

  await test.step('a new column arrives, and a NULL in it stays one although it has a default', async () => {
    await shop.sql(`ALTER TABLE orders ADD state text DEFAULT 'new'`)
    await shop.sql(`INSERT INTO orders (id) VALUES (6); INSERT INTO orders (id, state) VALUES (7, NULL)`)
    await expectCopied(shop, copy, `${ORDERS}, state`, 'orders')
  })
})

test('nothing is lost when both ends are paused and restarted in mid-flow', async ({ site, worker, shop, copy }) => {
  const columns = '(id int PRIMARY KEY, amount numeric)'
  await shop.sql(
    `SET ROLE app; CREATE SCHEMA sales; CREATE TABLE items ${columns}; CREATE TABLE sales.items ${columns}`,
  )
  await shop.sql('INSERT INTO sales.items VALUES (1, 12345678901234567890.123456789)')
  await copy.sql(`SET ROLE app; CREATE SCHEMA stage; CREATE TABLE stage.sales_items ${columns}`)
  const { name, prefix } = await startSource(site, shop, { tables: 'public.items,sales.items' })
  const topics = `${prefix}.public.items, ${prefix}.sales.items`
  await expect(startSink(site, copy, { topics })).rejects.toThrow('would fill one table')
  const sink = await startSink(site, copy, { topics, naming: 'schema-table', tableFormat: 'stage.${topic}' })
  await expectCopied(shop, copy, '*', 'sales.items', 'stage.sales_items')

  let batches = 0
  let flowing = true
  const flow = (async () => {
    for (; flowing; batches++) {
      const first = batches * 10
      await shop.sql(`
        INSERT INTO items SELECT n, n / 7.0 FROM generate_series(${first}, ${first + 9}) n;
        UPDATE items SET amount = amount + 1 WHERE id IN (0, ${first - 9});
        DELETE FROM items WHERE id = ${first - 5};
        SELECT pg_sleep(0.2)`)
    }
  })()
  const moreWritten = () => expect.poll(() => batches).toBeGreaterThan(batches + 1)
  try {
    for (const connector of [name, sink].map((each) => runningConnector(site, connectClient(worker.url), each))) {
      await connector.pause()
      await moreWritten()
      await connector.restart()
      await connector.resume()
      await moreWritten()
      await connector.restart()
      await moreWritten()
    }
  } finally {
    flowing = false
    await flow
  }
  await expectCopied(shop, copy, '*', 'items', 'stage.public_items')
})

test('Avro goes through the registry, and a sink that is added takes that format', async ({
  site,
  shop,
  copy,
  registry,
  kcat,
  page,
}) => {
  await shop.sql(createOrders('invoices'))
  const { name, prefix } = await startSource(site, shop, { tables: 'public.invoices', format: 'avro' })
  const [topic, sink] = [`${prefix}.public.invoices`, unique('copy')]
  await site.signIn(page, 'engineer')
  await page.goto(`${site.url}/clusters/dev/connectors/${name}`)
  await scriptsRun(page)
  await onPage(page).link('Add a sink').click()
  await page.getByRole('link', { name: 'Debezium JDBC sink' }).click()
  await formReady(page)
  await expect(field(page, 'Format')).toHaveValue('avro')
  await fill(page, { Name: sink, 'JDBC URL': urlOf(copy), 'User name': TYPED.user, Password: TYPED.password })
  await reviewAndSave(page, sink)
  await expectCopied(shop, copy, ORDERS, 'invoices')
  await shop.sql(changeOrders('invoices'))
  await expectCopied(shop, copy, ORDERS, 'invoices')

  // In Confluent's wire format, a zero byte and a schema's id come first.
  const key = Buffer.from((await kcat.read(topic))[0]!.key!)
  expect(key[0]).toBe(0)
  const { schema } = await (await fetch(`${registry}/schemas/ids/${key.readUInt32BE(1)}`)).json()
  expect(JSON.parse(schema)).toMatchObject({ name: 'Key', fields: [{ name: 'id' }] })
})

test('a table with an odd name is copied, and typed decimals get a numeric column', async ({ site, shop, copy }) => {
  const table = `"Odd ${ODD}"`
  await shop.sql(`SET ROLE app; CREATE TABLE ${table} (id int PRIMARY KEY, amount numeric(20, 2), large text)`)
  await shop.sql(`INSERT INTO ${table} SELECT 1, 1, string_agg(md5(n::text), '') FROM generate_series(1, 500) n`)
  const { prefix } = await startSource(site, shop, { tables: `public.Odd \\Q${ODD}\\E`, decimals: 'precise' })
  const name = `Odd_${ODD.replace(/\W/g, '_')}`
  await startSink(site, copy, { topics: `${prefix}.public.${name}` })
  await expectCopied(shop, copy, 'id, amount, pg_typeof(amount), md5(large)', table, `"${name}"`)
  await shop.sql(`UPDATE ${table} SET amount = 12345678901234567.89`)
  await expectCopied(shop, copy, 'id, amount, pg_typeof(amount), md5(large)', table, `"${name}"`)
})

test('each common failure shows its hint', async ({ site, shop, copy, page }) => {
  await shop.sql(
    `SET ROLE app; CREATE TABLE notes (id int PRIMARY KEY, body text); INSERT INTO notes VALUES (1, 'Forbidden')`,
  )
  await copy.sql('SET ROLE app; CREATE TABLE short (id int PRIMARY KEY, body varchar(2))')
  const typed = await startSource(site, shop, { tables: 'public.notes' })
  const plain = await startSource(site, shop, { tables: 'public.notes', format: 'json' })
  const topics = `${typed.prefix}.public.notes`
  const hints = {
    'No listed table exists': (await startSource(site, shop, { tables: 'public.missing' })).name,
    'The target table does not exist': await startSink(site, copy, { topics, evolution: 'none' }),
    'The target database rejects a row': await startSink(site, copy, { topics, tableFormat: 'short' }),
    'The sink expects schemas': await startSink(site, copy, { topics: `${plain.prefix}.public.notes` }),
  }
  await site.signIn(page, 'engineer')
  for (const [hint, name] of Object.entries(hints)) {
    await page.goto(`${site.url}/clusters/dev/connectors/${name}`)
    await expect(page.getByText(hint).first()).toBeVisible()
  }

  await test.step('the rejected row arrives once its column is wider', async () => {
    await copy.sql('ALTER TABLE short ALTER body TYPE text')
    const api = site.api('engineer')
    await api.request('POST', `${api.path(hints['The target database rejects a row'])}/restart`, { body: {} })
    await expectCopied(shop, copy, '*', 'notes', 'short')
  })

  await test.step('the catalog and the form say beforehand that the sink cannot read JSON without schemas', async () => {
    await page.goto(`${site.url}/catalog?source=${plain.name}`)
    const tile = page.getByRole('listitem').filter({ hasText: 'Debezium JDBC sink' })
    await expect(tile).toContainText('Cannot read its format')
    await tile.getByRole('link').click()
    await expect(page.getByText('this sink needs JSON with schemas')).toBeVisible()
  })

  await test.step("another format replaces a stored connector's own converters", async () => {
    const api = site.api('engineer')
    const { config } = (await api.get(plain.name)).body
    await api.put(plain.name, {
      config: { ...config, 'key.converter': 'org.apache.kafka.connect.storage.StringConverter' },
    })
    await page.goto(`${site.url}/clusters/dev/connectors/${plain.name}/edit`)
    await formReady(page)
    await expect(field(page, 'Format')).toHaveValue('other')
    await field(page, 'Format').selectOption('JSON with schemas')
    await reviewAndSave(page, plain.name)
    expect((await api.get(plain.name)).body.config).toMatchObject({
      'key.converter': 'org.apache.kafka.connect.json.JsonConverter',
      'value.converter.schemas.enable': 'true',
      'decimal.handling.mode': 'string',
    })
  })
})
