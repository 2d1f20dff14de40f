import { mkdir, writeFile } from 'node:fs/promises'
import { configFromCard } from '@/e2e/cards/from-card'
import { type Postgres, startPostgres } from '@/e2e/cards/postgres'
import { environment } from '@/e2e/cli/shell'
import { violations } from '@/e2e/support/axe'
import { field, fill, formReady, press, reviewAndSave } from '@/e2e/support/form'
import { runCli } from '@/e2e/support/serve-process'
import { fieldsOf } from '@/lib/domain/catalog/card'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { BINARY, camel, expect, test as base, TEXT, unique } from './kamelet-worker'
import { startMySql } from './mysql-server'

const LOGIN = { username: 'a+b %41&c?#', password: 'p+q %41 %25)&r?#\\s é', databaseName: 'the shop é' }
const QUERY = 'camel.kamelet.postgresql-sink.query'
const literal = (text: string) => `'${text.replaceAll("'", "''")}'`

type Database = Pick<Postgres, 'sql'> & { fields: Record<string, string> }

const test = base.extend<object, { database: Database }>({
  database: [
    async ({}, use) => {
      const postgres = await startPostgres()
      await postgres.sql(`CREATE ROLE "${LOGIN.username}" SUPERUSER LOGIN PASSWORD ${literal(LOGIN.password)}`)
      await postgres.sql(`CREATE DATABASE "${LOGIN.databaseName}"`)
      await use({
        sql: (statements) => postgres.sql(statements, LOGIN.databaseName),
        fields: { ...LOGIN, serverName: '127.0.0.1', serverPort: String(postgres.port) },
      })
      await postgres.close()
    },
    { scope: 'worker', timeout: 120_000 },
  ],
})

test.use({
  workerSetup: {
    plugins: [
      {
        name: 'sql',
        kamelets: ['postgresql-source', 'postgresql-sink', 'mysql-sink'],
        artifacts: [
          ...camel('sql', 'jackson'),
          'org.postgresql:postgresql:42.7.10',
          'com.mysql:mysql-connector-j:9.4.0',
          'org.apache.commons:commons-dbcp2:2.14.0',
        ],
      },
    ],
  },
})

test('the sink runs its statement as typed, with exact values, and passes over a tombstone', async ({
  start,
  records,
  database: { sql, fields },
}) => {
  await sql('CREATE TABLE sunk (id int, amount numeric, at timestamptz, note text, data bytea, fixed text)')
  await sql('CREATE TABLE kept AS SELECT generate_series(1, 3) AS id')
  const fixed = "a+b 100% %deleted% %25 c&d=e é\n\tit's \\"
  const [insert, remove] = await Promise.all([
    start('postgresql-sink', {
      ...fields,
      query: `INSERT INTO sunk -- it's one row\nVALUES (:#id + 1, :#amount, CAST(:#at AS timestamptz), :#note,\n\tdecode(:#data, 'base64'), ${literal(fixed)})`,
    }),
    start('postgresql-sink', { ...fields, query: 'DELETE FROM kept -- only this one\nWHERE id = :#id' }),
  ])
  const rest = JSON.stringify({ at: '2024-02-29T01:02:03.456789+02:00', note: TEXT, data: BINARY.toString('base64') })
  await records.produce(insert.topic, [null, `{"id":1,"amount":12345678901234567.890,${rest.slice(1)}`])
  await records.produce(remove.topic, [null, '{"id":2}'])

  const row =
    "SELECT json_build_array(id, amount::text, (at AT TIME ZONE 'UTC')::text, note, encode(data, 'hex'), fixed)"
  await expect.poll(async () => (await insert.trace()) || sql('SELECT count(*) FROM sunk')).toBe('1')
  expect(JSON.parse(await sql(`${row} FROM sunk`))).toEqual([
    ...[2, '12345678901234567.890', '2024-02-28 23:02:03.456789'],
    ...[TEXT, BINARY.toString('hex'), fixed],
  ])
  await expect
    .poll(async () => (await remove.trace()) || sql('SELECT array_agg(id ORDER BY id) FROM kept'))
    .toBe('{1,3}')
})

test('the source writes each row once and exactly, through a pause and a restart', async ({
  start,
  records,
  database: { sql, fields },
}) => {
  await sql(`CREATE TABLE outbox (id int, state text DEFAULT 'was deleted', reads int DEFAULT 0, mark text,
    amount numeric DEFAULT 12345678901234567.890, at timestamptz DEFAULT '2024-02-29 01:02:03.456789Z',
    day date DEFAULT '2024-02-29', note text DEFAULT ${literal(TEXT)}, data bytea DEFAULT '\\x${BINARY.toString('hex')}');
    INSERT INTO outbox (id) VALUES (1); INSERT INTO outbox (id, state) VALUES (0, 'live')`)
  const source = await start('postgresql-source', {
    ...fields,
    query: `SELECT id, amount, at, at::text AS exact, day, note, data, mark, 'a+b & c\nd' AS fixed -- no state\nFROM outbox\nWHERE state LIKE '%deleted%' AND ARRAY[reads] && ARRAY[0] ORDER BY id`,
    delivery: 'at-most-once',
    consumedQuery: "UPDATE outbox SET reads = reads + 1, mark = lower('A+B') || ' %de & ?' WHERE id = :#id",
    delay: '200',
  })
  const ids = async () => (await records.texts(source.topic)).map((text) => JSON.parse(text!).id)
  await expect.poll(async () => (await source.trace()) || ids()).toEqual([1])
  const [text] = await records.texts(source.topic)
  expect(text).toContain('"amount":12345678901234567.890,')
  const { exact, ...row } = JSON.parse(text!)
  expect(row).toMatchObject({
    ...{ at: '2024-02-29T01:02:03.456+00:00', day: '2024-02-29', mark: null },
    ...{ note: TEXT, data: BINARY.toString('base64'), fixed: 'a+b & c\nd' },
  })
  expect(await sql(`SELECT at = ${literal(exact)} FROM outbox WHERE id = 1`)).toBe('t')

  await source.pause()
  await sql('INSERT INTO outbox (id) SELECT generate_series(2, 1200)')
  await source.restart()
  await source.resume()
  await expect.poll(ids).toEqual(Array.from({ length: 1200 }, (_, index) => index + 1))
  await expect.poll(() => sql('SELECT DISTINCT reads, mark FROM outbox WHERE id > 0')).toBe('1|a+b %de & ?')
})

test('the source repeats its rows only if that was chosen, and writes to each of several topics', async ({
  start,
  connect,
  records,
  topics,
  database: { fields },
}) => {
  const names = [`payments.${unique('a')}`, `payments.${unique('b')}`]
  const entries = { ...fields, query: 'SELECT 1 AS id', delay: '200', topics: names.join(', ') }
  await expect(configFromCard(connect.url, 'postgresql-source', entries)).rejects.toThrow(/delivery/)
  for (const name of names) await topics.create(name)
  await start('postgresql-source', { ...entries, delivery: 'repeat' })
  for (const name of names)
    await expect.poll(async () => (await records.texts(name)).slice(0, 2)).toEqual(['{"id":1}', '{"id":1}'])
})

test('a raw statement that Camel would change is refused, and its cure runs as meant', async ({
  startConfig,
  patchbay,
  connect,
  records,
  topics,
  database: { sql, fields },
}) => {
  await sql('CREATE TABLE cured (note text)')
  const topic = `payments.${unique('cured')}`
  await topics.create(topic)
  const config = await configFromCard(connect.url, 'postgresql-sink', { ...fields, query: 'SELECT 1', topics: topic })
  const note = 'a#b? %de {"a":{"b":1}} \\'
  const raw = { ...config, [QUERY]: `INSERT INTO cured -- one\nVALUES (${literal(note)} || :#id)` }
  const { status, text } = await patchbay.api('admin').put(unique('raw'), { config: raw, team: 'payments' })
  expect(status, text).toBe(422)
  const [{ key, fix }] = JSON.parse(text).errors
  expect(key).toBe(QUERY)

  const sink = await startConfig({ ...config, [QUERY]: fix.value })
  await records.produce(topic, ['{"id":"!"}'])
  await expect.poll(async () => (await sink.trace()) || sql('SELECT note FROM cured')).toBe(`${note}!`)
})

test('a stored statement that Camel damages is kept, cured in the form, and let in no other way', async ({
  page,
  patchbay,
  connect,
  records,
  topics,
  database: { sql, fields },
}, info) => {
  await sql('CREATE TABLE old AS SELECT generate_series(1, 3) AS id')
  const [name, other, api] = [unique('old'), unique('new'), patchbay.api('admin')]
  const topic = `payments.${name}`
  await topics.create(topic)
  const statement = 'DELETE FROM old -- only this one\nWHERE id = :#id'
  const built = await configFromCard(connect.url, 'postgresql-sink', { ...fields, query: statement, topics: topic })
  const config = { ...built, [QUERY]: statement }
  const post = (path: string, body: unknown) => api.request('POST', path, { body })

  await test.step('no way in takes it', async () => {
    const refusal = 'Camel joins the lines'
    const answers = [
      await api.put(other, { config, team: 'payments' }),
      await post(`${api.path(other)}/validate`, { config, team: 'payments' }),
      await post('/api/v1/clusters/dev/batch', { connectors: [{ name: other, config, team: 'payments' }] }),
      await patchbay.api('engineer').request('PUT', `/connect/dev/connectors/${other}/config`, { body: config }),
    ]
    for (const { text } of answers) expect(text).toContain(refusal)
    await mkdir(info.outputDir, { recursive: true })
    await writeFile(info.outputPath('new.json'), JSON.stringify({ name: other, config }))
    const env = environment(patchbay, 'engineer')
    const { code, stdout, stderr } = await runCli(['apply', info.outputPath('new.json')], { env })
    expect([code !== 0, stdout + stderr]).toEqual([true, expect.stringContaining(refusal)])
    expect((await api.get(other)).status).toBe(404)
  })

  await test.step('one that has it can be adopted, paused and edited otherwise', async () => {
    await connect.put(name, config)
    const adopt = () => post('/api/v1/clusters/dev/adopt', { rules: [{ pattern: name, team: 'payments' }] })
    await expect.poll(async () => (await adopt(), (await api.get(name)).body.team)).toBe('payments')
    for (const state of ['paused', 'stopped', 'running'])
      expect((await api.request('PUT', `${api.path(name)}/state`, { body: { state } })).status).toBe(200)
    const { body } = await api.get(name)
    expect(body.hazards).toMatchObject([{ key: QUERY, fix: { value: built[QUERY] } }])
    const edit = { config: { ...body.config, 'tasks.max': '1' } }
    expect(await api.put(name, edit, { 'if-match': `"${body.revision}"` })).toMatchObject({ status: 200 })
  })
  const { revision } = (await api.get(name)).body

  await test.step('the form cures it, and respells what it refuses', async () => {
    await patchbay.signIn(page, 'engineer')
    await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/edit`)
    await formReady(page)
    await press(page, 'Encode it for Camel')
    await expect(field(page, 'Statement')).toHaveValue(statement)
    await reviewAndSave(page, name)
    await expect.poll(async () => (await connect.config(name))?.[QUERY]).toBe(built[QUERY])

    await page.goto(`${patchbay.url}/clusters/dev/connectors/${name}/edit`)
    await formReady(page)
    await fill(page, { Statement: `${statement} AND '#' = chr(35)` })
    await expect(page.getByText('Camel turns every "#" into "?"')).toBeVisible()
    expect(await violations(page)).toEqual([])
    await press(page, 'Use the same SQL in a safe spelling')
    await expect(field(page, 'Statement')).toHaveValue(`${statement} AND E'\\043' = chr(35)`)
    await reviewAndSave(page, name)
    const tasks = async () => (await connect.request('GET', `/connectors/${name}/tasks`)).body[0]?.config[QUERY]
    await expect.poll(tasks).toContain('chr(35)')
    await records.produce(topic, ['{"id":2}'])
    await expect.poll(() => sql('SELECT array_agg(id ORDER BY id) FROM old')).toBe('{1,3}')
  })

  const rollback = await post(`${api.path(name)}/rollback`, { revision })
  expect(rollback).toMatchObject({ status: 422, body: { errors: [{ key: QUERY }] } })
  await api.delete(name)
})

test("the MySQL sink's generated card is as exact", async ({ startConfig, patchbay, records, topics }) => {
  const mysql = await startMySql()
  try {
    await mysql.sql(`CREATE DATABASE shop; CREATE USER app IDENTIFIED BY 'p+q %41&?#'; GRANT ALL ON shop.* TO app;
      CREATE TABLE shop.t (id int, amount decimal(30, 3), note text); INSERT INTO shop.t VALUES (1, 0, ''), (2, 0, '')`)
    const api = patchbay.api('engineer')
    const path = api.path('x').replace('connectors/x', `cards/${kameletClass('mysql-sink').class}`)
    const bound = JSON.parse((await api.request('GET', path)).text)
    const topic = `payments.${unique('mysql')}`
    await topics.create(topic)
    const entries = Object.entries({
      ...{ serverName: '127.0.0.1', serverPort: String(mysql.port), databaseName: 'shop' },
      ...{ username: 'app', password: 'p+q %41&?#' },
      query: "UPDATE t SET amount = :#amount, note = 'a+b & %deleted%' -- only this one\nWHERE id = :#id",
    }).map(([name, value]) => [`camel.kamelet.mysql-sink.${name}`, value])
    const values = { ...initialValues(bound), ...Object.fromEntries(entries), topics: topic }
    const typedIn = fieldsOf(bound).filter(({ id }) => entries.some(([key]) => key === id))
    expect(typedIn.flatMap((field) => checkField(field, values[field.id], bound.binding) ?? [])).toEqual([])

    const sink = await startConfig(toConfig(bound, values))
    await records.produce(topic, [null, '{"id":2,"amount":12345678901234567.891}'])
    await expect
      .poll(async () => (await sink.trace()) || mysql.sql('SELECT * FROM shop.t ORDER BY id'))
      .toBe('1\t0.000\t\n2\t12345678901234567.891\ta+b & %deleted%')
  } finally {
    await mysql.close()
  }
})
