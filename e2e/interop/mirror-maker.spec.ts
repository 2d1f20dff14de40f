import kafkajs from 'kafkajs'
import { configFromCard, save } from '@/e2e/cards/from-card'
import { aclsOf, grant } from '@/e2e/connections/acls'
import { test as base, expect, unique } from '@/e2e/support/fixtures'
import type { Values } from '@/lib/domain/catalog/card'
import { BINARY, binaryRecords, TEXT } from './binary-records'
import { runningConnector } from './running-connector'

/** One real broker stands under both aliases, so `orders` is copied to `primary.orders` beside it. */
const ROUTE = { source: 'primary', target: 'backup' }

const test = base.extend<{ mirror: (entries: Values) => Promise<ReturnType<typeof runningConnector>> }>({
  async mirror({ patchbay, connect }, use) {
    const names: string[] = []
    await use(async (entries) => {
      const name = unique('mirror')
      await save(patchbay, name, await configFromCard(connect.url, 'mirror-maker', { ...ROUTE, ...entries }))
      names.push(name)
      return runningConnector(patchbay, connect, name)
    })
    await Promise.all(names.map((name) => patchbay.api('admin').delete(name)))
    await expect.poll(async () => (await connect.names()).filter((name) => names.includes(name))).toEqual([])
  },
})

const client = (brokers: string[]) => new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING })

test('a mirror copies text, bytes, tombstones and headers, and nothing that was aborted', async ({
  mirror,
  stack,
  topics,
  kcat,
}) => {
  const stem = `payments.${unique('mirrored')}`
  const [topic, excluded] = [`${stem}-xx`, `${stem}-xxx`]
  await Promise.all([topics.create(topic), topics.create(excluded)])
  const producer = client(stack.brokers).producer({ transactionalId: stem, idempotent: true, maxInFlightRequests: 1 })
  await producer.connect()
  const aborted = await producer.transaction()
  await aborted.send({ topic, messages: [{ key: 'aborted', value: 'never sent' }] })
  await aborted.abort()
  const committed = await producer.transaction()
  const headers = { text: TEXT, bytes: BINARY.subarray(128) }
  const messages = [TEXT, BINARY, null].map((value) => ({ key: BINARY, value, headers }))
  await committed.send({ topic, messages })
  await committed.commit()
  await producer.disconnect()

  const pattern = stem.replace('.', '\\.')
  await mirror({ topics: `${pattern}-x+ ,\n ${pattern}-y?`, exclude: `${pattern}-z+, ${pattern}-xxxx?` })
  await expect.poll(() => kcat.read(`primary.${topic}`).catch(() => [])).toHaveLength(3)
  expect(await binaryRecords(stack.brokers).read(`primary.${topic}`)).toEqual([Buffer.from(TEXT), BINARY, null])

  const consumer = client(stack.brokers).consumer({ groupId: stem, maxWaitTimeInMs: 100 })
  const copies: unknown[] = []
  await consumer.subscribe({ topic: `primary.${topic}`, fromBeginning: true })
  await consumer.run({ eachMessage: async ({ message }) => void copies.push([message.key, message.headers]) })
  const sent = [BINARY, { ...headers, text: Buffer.from(TEXT) }]
  await expect
    .poll(() => copies)
    .toEqual([sent, sent, sent])
    .finally(() => consumer.disconnect())
  expect(await topics.list()).not.toContain(`primary.${excluded}`)
})

test('a mirror loses nothing to a pause and a restart in mid-flow', async ({ mirror, topics, kcat, connect }) => {
  const topic = `payments.${unique('flowing')}`
  await topics.create(topic)
  const sent: string[] = []
  async function send() {
    const batch = Array.from({ length: 200 }, (_, n) => String(sent.length + n))
    sent.push(...batch)
    await kcat.produceAll(
      topic,
      batch.map((value) => ['k', value]),
    )
  }
  const copied = async () => [
    ...new Set((await kcat.read(`primary.${topic}`).catch(() => [])).map(({ value }) => value)),
  ]

  await send()
  const connector = await mirror({ topics: topic.replace('.', '\\.') })
  await expect.poll(copied).toEqual(sent)
  await Promise.all([send(), connector.pause()])
  expect(await connect.state(connector.name)).toBe('PAUSED')
  await send()
  await connector.restart()
  await connector.resume()
  await Promise.all([send(), connector.restart()])
  await send()
  await expect.poll(copied).toEqual(sent)
})

test('a mirror copies ACLs only when asked to', async ({ mirror, topics, kcat }) => {
  const [plain, asked] = [`payments.${unique('plain')}`, `payments.${unique('asked')}`]
  const reader = (topic: string) => aclsOf(`--allow-principal User:reader --topic ${topic} --operation Read`)
  const copiedAcls = (topic: string) =>
    topics.withAdmin(async (admin) => (await admin.describeAcls(reader(`primary.${topic}`)[0]!)).resources)
  for (const topic of [plain, asked]) {
    await topics.create(topic)
    await grant(topics, reader(topic))
    await kcat.produce(topic, 'k', 'v')
  }
  await mirror({ topics: plain.replace('.', '\\.') })
  await expect.poll(() => kcat.read(`primary.${plain}`).catch(() => [])).toHaveLength(1)
  await mirror({ topics: asked.replace('.', '\\.'), acls: 'true' })
  await expect.poll(() => copiedAcls(asked)).toHaveLength(1)
  expect(await copiedAcls(plain)).toEqual([])
})

test('a pattern that no topic can match is refused at its field', async ({ patchbay, connect }) => {
  const config = await configFromCard(connect.url, 'mirror-maker', { ...ROUTE, topics: 'payments\\.a' })
  for (const sign of ['%', '&', '#', ' ', '\n']) {
    const typed = { ...config, 'topics.exclude': `payments\\.a${sign}b` }
    const { status, body } = await patchbay.api('engineer').put(unique('mirror'), { config: typed, team: 'payments' })
    expect([status, body.errors]).toMatchObject([422, [{ key: 'topics.exclude' }]])
  }
})
