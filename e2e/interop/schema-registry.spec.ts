import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import avro from 'avsc'
import protobuf from 'protobufjs'
import { save } from '@/e2e/cards/from-card'
import { startPostgres } from '@/e2e/cards/postgres'
import { connectClient } from '@/e2e/support/connect'
import type { Deployment } from '@/e2e/support/deployment'
import { expect, unique } from '@/e2e/support/fixtures'
import { field, fill, formReady, reviewAndSave } from '@/e2e/support/form'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { startApicurio } from './apicurio'
import { databaseTest } from './database-worker'

const LOGIN = { user: 'app', password: 'made-up' }

const test = databaseTest().extend<{ site: Deployment }, { registry: string }>({
  registry: [
    async ({ stack }, use) => {
      const registry = await startApicurio(stack.jvmFlags, join(stack.dir, `${unique('apicurio')}.log`))
      await registry.ready()
      await use(registry.url)
      await registry.stop()
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  async site({ worker, registry, deploy }, use) {
    await worker.ready()
    const cluster = { url: worker.url, schemaRegistry: { url: registry }, autoRestart: { enabled: false } }
    const site = await deploy({ settings: (settings) => Object.assign(settings.clusters.dev, cluster) })
    await use(site)
    await site.stop()
    const connect = connectClient(worker.url)
    await connect.removeAll(await connect.names())
  },
})
test.describe.configure({ mode: 'default' })

/** Saves a connector from the card that this deployment offers. */
async function start(site: Deployment, cardId: string, entries: Record<string, string>) {
  const offer = async () => (await site.api('engineer').request('GET', `/api/v1/clusters/dev/cards/${cardId}`)).body
  await expect.poll(offer).toHaveProperty('binding')
  const [bound, name] = [await offer(), unique('formats')]
  await save(site, name, toConfig(bound, { ...initialValues(bound), ...entries }))
  return name
}

const recordsOf = async (site: Deployment, name: string, topic: string) =>
  (await site.api('engineer').request('GET', `/api/v1/clusters/dev/connectors/${name}/records?topic=${topic}`)).body
    .items

test("what Apicurio's converter writes is decoded, and a sink's form chooses that converter", async ({
  site,
  page,
}) => {
  const postgres = await startPostgres()
  try {
    await postgres.sql(`
      CREATE ROLE app LOGIN SUPERUSER PASSWORD '${LOGIN.password}';
      CREATE TABLE orders (id bigint PRIMARY KEY, amount numeric(20, 2), note text);
      INSERT INTO orders VALUES (9007199254740993, 12345678901234567.89, 'é')`)
    const prefix = `payments.${unique('shop')}`
    const topic = `${prefix}.public.orders`
    const source = await start(site, 'debezium-postgresql-source', {
      ...{ hostname: '127.0.0.1', port: String(postgres.port), dbname: 'postgres', ...LOGIN },
      ...{ slot: 'orders', publication: 'orders', tables: 'public.orders', topicPrefix: prefix, format: 'avro' },
    })
    await expect
      .poll(() => recordsOf(site, source, topic))
      .toMatchObject([
        {
          format: 'avro',
          key: '{"id":9007199254740993}',
          value: expect.stringMatching(
            /"after":\{"id":9007199254740993,"amount":"?12345678901234567\.89"?,"note":"é"\}/,
          ),
        },
      ])

    const name = unique('copy')
    await site.startSession(page, 'engineer')
    await page.goto(`${site.url}/clusters/dev/new/debezium-jdbc-sink`)
    await formReady(page)
    await fill(page, { 'Kafka topics': topic })
    await expect(field(page, 'Format')).toHaveValue('avro')
    await field(page, 'Table names').selectOption('schema-table')
    const url = `jdbc:postgresql://127.0.0.1:${postgres.port}/postgres`
    await fill(page, { Name: name, 'JDBC URL': url, 'User name': LOGIN.user, Password: LOGIN.password })
    await reviewAndSave(page, name)
    await expect
      .poll(() => postgres.sql('SELECT id, amount, note FROM public_orders').catch(String))
      .toBe(await postgres.sql('SELECT id, amount, note FROM orders'))

    await page.goto(`${site.url}/clusters/dev/new/debezium-jdbc-sink`)
    await formReady(page)
    await field(page, 'Format').selectOption('other')
    await fill(page, { 'Kafka topics': topic })
    await expect(page.getByRole('group', { name: 'What the topics hold' })).toContainText('Values hold Avro.')
    await expect(field(page, 'Format'), "the user's choice stays").toHaveValue('other')
  } finally {
    await site.stop()
    await postgres.close()
  }
})

test('Avro and Protobuf with references, and JSON Schema, are read through the registry', async ({
  site,
  registry,
  kcat,
}, info) => {
  /** Answers with the prefix that names the schema. */
  async function register(subject: string, schemaType: string, schema: string, references: object[] = []) {
    const response = await fetch(`${registry}/subjects/${subject}/versions`, {
      method: 'POST',
      headers: { 'content-type': 'application/vnd.schemaregistry.v1+json' },
      body: JSON.stringify({ schemaType, schema, references }),
    })
    const text = await response.text()
    expect(response.status, text).toBe(200)
    const prefix = Buffer.alloc(5)
    prefix.writeInt32BE(JSON.parse(text).id, 1)
    return prefix
  }

  const place = { type: 'record', name: 'geo.Place', fields: [{ name: 'city', type: 'string' }] }
  const order = (type: unknown) => ({ type: 'record', name: 'Order', fields: [{ name: 'to', type }] })
  await register('place', 'AVRO', JSON.stringify(place))
  const inAvro = Buffer.concat([
    await register('order', 'AVRO', JSON.stringify(order('geo.Place')), [
      { name: 'geo.Place', subject: 'place', version: 1 },
    ]),
    avro.Type.forSchema(order(place) as avro.Schema).toBuffer({ to: { city: 'Oslo' } }),
  ])

  const placeProto = 'syntax = "proto3"; package geo; message Place { string city = 1; }'
  const orderProto =
    'syntax = "proto3"; import "place.proto"; message First {} message Order { int64 id = 1; geo.Place to = 2; }'
  const type = protobuf.parse(orderProto, protobuf.parse(placeProto).root).root.lookupType('Order')
  await register('place-proto', 'PROTOBUF', placeProto)
  const inProtobuf = Buffer.concat([
    await register('order-proto', 'PROTOBUF', orderProto, [
      { name: 'place.proto', subject: 'place-proto', version: 1 },
    ]),
    // One message index, which is 1.
    Buffer.of(2, 2),
    type.encode(type.fromObject({ id: '9007199254740993', to: { city: 'Oslo' } })).finish(),
  ])

  const json = '{"id": 9007199254740993}'
  const jsonSchema = '{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object"}'
  const inJson = Buffer.concat([await register('order-json', 'JSON', jsonSchema), Buffer.from(json)])

  const topic = `payments.${unique('formats')}`
  for (const bytes of [inAvro, inProtobuf, inJson, Buffer.from('00000f423f02', 'hex')]) {
    await writeFile(info.outputPath('value'), bytes)
    await kcat.run(['-P', '-t', topic, '-p', '0', info.outputPath('value')])
  }
  const name = await start(site, 'debezium-jdbc-sink', {
    topics: topic,
    url: 'jdbc:postgresql://127.0.0.1:1/none',
    ...LOGIN,
  })
  await expect
    .poll(async () => (await recordsOf(site, name, topic))?.toReversed())
    .toMatchObject([
      { format: 'avro', value: '{"to":{"city":"Oslo"}}' },
      { format: 'protobuf', value: '{"id":9007199254740993,"to":{"city":"Oslo"}}' },
      { format: 'json-schema', value: json },
      { format: 'bytes', value: '00000f423f02' },
    ])
  expect(JSON.stringify(await recordsOf(site, name, topic))).toContain('has no schema 999999')
  expect((await site.cli('doctor')).stdout).toContain(`${registry} answers.`)
})
