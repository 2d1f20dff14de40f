import { Binary, Decimal128, Double, Int32, Long, ObjectId } from 'mongodb'
import { configFromCard } from '@/e2e/cards/from-card'
import { startPostgres } from '@/e2e/cards/postgres'
import type { Deployment } from '@/e2e/support/deployment'
import type { Values } from '@/lib/domain/catalog/card'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { DEBEZIUM_MYSQL, JDBC_SINK, MONGODB } from './database-bundles'
import { test as base, BINARY, expect, TEXT, unique } from './kamelet-worker'
import { type MongoDb, startMongoDb } from './mongodb-server'
import { startMySql } from './mysql-server'

const PASSWORD = 'aB+c/d= 100%41 &?#é'
const USER = 'app+ %41&?#'

const test = base.extend<object, { mongodb: MongoDb }>({
  workerSetup: [
    async ({}, use) => {
      const folders = []
      for (const bundle of [DEBEZIUM_MYSQL, JDBC_SINK, MONGODB]) folders.push(await resolveBundle(bundle))
      await use({ plugins: [], folders })
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  mongodb: [
    async ({}, use) => {
      const mongodb = await startMongoDb()
      await mongodb.client.db('admin').command({ createUser: USER, pwd: PASSWORD, roles: ['readWriteAnyDatabase'] })
      await use(mongodb)
      await mongodb.close()
    },
    { scope: 'worker', timeout: 600_000 },
  ],
})

const uriOf = ({ address }: MongoDb, password = encodeURIComponent(PASSWORD)) =>
  `mongodb://${encodeURIComponent(USER)}:${password}@${address}/?authSource=admin`

async function errorsOf(patchbay: Deployment, config: Values) {
  const api = patchbay.api('engineer')
  return (await api.request('POST', `${api.path('draft')}/validate`, { body: { config } })).body.errors
}

test('a MySQL table is copied to PostgreSQL and MongoDB with the defaults, across a pause and a restart', async ({
  patchbay,
  connect,
  startConfig,
  start,
  mongodb,
  kcat,
  topics,
}) => {
  const [mysql, postgres] = await Promise.all([startMySql(), startPostgres()])
  try {
    await mysql.sql(`
      CREATE USER '${USER}' IDENTIFIED BY '${PASSWORD}';
      GRANT SELECT, RELOAD, SHOW DATABASES, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO '${USER}';
      CREATE DATABASE shop;
      CREATE TABLE shop.orders (
        id int PRIMARY KEY, note text, data blob, amount decimal(20, 2), big bigint unsigned, size int DEFAULT 7);
      INSERT INTO shop.orders VALUES
        (1, '${TEXT}', x'${BINARY.toString('hex')}', 12345678901234567.89, 18446744073709551615, NULL),
        (2, 'old', NULL, 1, 1, 1), (3, 'doomed', NULL, 1, 1, 1)`)
    await postgres.sql(`CREATE ROLE loader LOGIN SUPERUSER PASSWORD 'loader-secret'`)

    const topicPrefix = `payments.${unique('mysql')}`
    const topic = `${topicPrefix}.shop.orders`
    const entries = { hostname: '127.0.0.1', port: String(mysql.port), user: USER, tables: 'shop.orders', topicPrefix }
    const card = (password: string) => configFromCard(connect.url, 'debezium-mysql-source', { ...entries, password })
    expect(await errorsOf(patchbay, await card('wrong-password'))).toEqual([
      { key: 'database.password', message: expect.stringContaining('Access denied') },
    ])

    const source = await startConfig(await card(PASSWORD))
    const url = `jdbc:postgresql://127.0.0.1:${postgres.port}/postgres`
    await start('debezium-jdbc-sink', { topics: topic, url, user: 'loader', password: 'loader-secret' })
    await start('mongodb-sink', { topics: topic, records: 'debezium', uri: uriOf(mongodb), database: 'from-mysql' })
    const rows = () => postgres.sql(`SELECT id, left(note, 3) FROM orders ORDER BY id`).catch(() => 'no table')
    await expect.poll(rows).toBe('1|a+b\n2|old\n3|doo')

    await source.pause()
    await mysql.sql(`UPDATE shop.orders SET note = 'new' WHERE id = 2; DELETE FROM shop.orders WHERE id = 3`)
    await source.restart()
    await source.resume()
    await mysql.sql(`INSERT INTO shop.orders (id, note) VALUES (4, 'one')`)
    await source.restart()
    await mysql.sql(`INSERT INTO shop.orders (id, note) VALUES (5, 'two')`)

    await expect.poll(rows).toBe('1|a+b\n2|new\n4|one\n5|two')
    expect(await postgres.sql(`SELECT note, encode(data, 'hex'), amount, big, size FROM orders WHERE id = 1`)).toBe(
      `${TEXT}|${BINARY.toString('hex')}|12345678901234567.89|18446744073709551615|`,
    )
    const documents = () => mongodb.client.db('from-mysql').collection(topic).find().sort('id').toArray()
    await expect.poll(async () => (await documents()).map(({ note }) => note)).toEqual([TEXT, 'new', 'one', 'two'])
    const [first] = await documents()
    expect([first!.data.toString('hex'), String(first!.amount)]).toEqual([
      BINARY.toString('hex'),
      '12345678901234567.89',
    ])
    expect((await kcat.read(topic)).filter(({ value }) => value === null)).not.toEqual([])
    expect((await topics.list()).filter((name) => name.startsWith(topicPrefix)).sort()).toEqual([
      `${topicPrefix}.schema-history`,
      topic,
    ])
  } finally {
    await Promise.all([mysql.close(), postgres.close()])
  }
})

test('a MongoDB collection is copied with every type, across a pause and a restart', async ({
  connect,
  startConfig,
  start,
  mongodb,
  topics,
}) => {
  const exact = { promoteValues: false }
  const orders = mongodb.client.db('shop').collection<Record<string, unknown> & { _id: string }>('orders', exact)
  const copies = mongodb.client.db('copy+%41&?#').collection('orders +%41&?#', exact)
  const typed = {
    text: TEXT,
    bytes: new Binary(BINARY),
    long: Long.fromString('9007199254740993'),
    smallLong: Long.fromNumber(1),
    int: new Int32(1),
    double: new Double(1),
    decimal: Decimal128.fromString('12345678901234567.89'),
    date: new Date(1),
    id: new ObjectId(),
    nothing: null,
  }
  await orders.insertMany([{ _id: 'typed', ...typed }, { _id: 'list', items: [1, 2, 3] }, { _id: 'doomed' }])

  const topicPrefix = `payments.${unique('mongodb')}`
  const topic = `${topicPrefix}.shop.orders`
  // With several partitions, a document's changes keep their order only if they share a key.
  await topics.create(topic, {}, 4)
  const uri = uriOf(mongodb)
  const source = await startConfig(
    await configFromCard(connect.url, 'mongodb-source', { uri, database: 'shop', collection: 'orders', topicPrefix }),
  )
  const target = { database: copies.dbName, collection: copies.collectionName }
  await start('mongodb-sink', { topics: topic, records: 'mongodb', uri, ...target })
  const inStep = async () => {
    const wanted = await orders.find().sort('_id').toArray()
    await expect.poll(() => copies.find().sort('_id').toArray()).toEqual(wanted)
  }
  await inStep()

  await source.pause()
  await orders.updateOne({ _id: 'list' }, [{ $set: { items: { $slice: ['$items', 1] } } }])
  await orders.updateOne({ _id: 'doomed' }, { $set: { changed: true } })
  await orders.deleteOne({ _id: 'doomed' })
  await source.restart()
  await source.resume()
  for (let round = 0; round < 10; round++) {
    await orders.insertOne({ _id: `brief-${round}` })
    if (round === 5) await source.restart()
    await orders.deleteOne({ _id: `brief-${round}` })
  }
  await orders.insertOne({ _id: 'last' })
  await inStep()
  expect(await copies.distinct('_id')).toEqual(['last', 'list', 'typed'])
})

test('the MongoDB sink stores JSON exactly, skips a tombstone, and stops at bytes that are no document', async ({
  start,
  mongodb,
  records,
}) => {
  const sink = await start('mongodb-sink', { uri: uriOf(mongodb), database: 'plain', collection: 'events' })
  const first = `{"_id": 1, "text": ${JSON.stringify(TEXT)}, "long": 9007199254740993}`
  await records.produce(sink.topic, [first, null, first, '{"_id": 2}'])
  const stored = () => mongodb.client.db('plain').collection('events').find().sort('_id').toArray()
  await expect.poll(stored).toEqual([{ _id: 1, text: TEXT, long: Long.fromString('9007199254740993') }, { _id: 2 }])

  await records.produce(sink.topic, [BINARY])
  await expect.poll(sink.trace).not.toBe('')
  expect(await stored()).toHaveLength(2)
})

test('a wrong or unencoded MongoDB password is refused at the connection string, and is not repeated', async ({
  patchbay,
  connect,
  mongodb,
}) => {
  for (const [password, message] of [
    ['wrong-password', /permissions|authentic/i],
    [PASSWORD, /%2F/],
  ] as const) {
    const entries = { uri: uriOf(mongodb, password), database: 'shop', topicPrefix: 'payments.shop' }
    const errors = await errorsOf(patchbay, await configFromCard(connect.url, 'mongodb-source', entries))
    expect(errors).toEqual([{ key: 'connection.uri', message: expect.stringMatching(message) }])
    expect(JSON.stringify(errors)).not.toContain(password)
  }
})
