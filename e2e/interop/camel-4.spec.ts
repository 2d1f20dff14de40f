import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Deployment } from '@/e2e/support/deployment'
import type { Values } from '@/lib/domain/catalog/card'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { testGenericHttpSink, testHttpSink, testTimerAndLog } from './camel-basics'
import { startFtpServer } from './ftp-server'
import { BINARY, camel, expect, TEXT, unique } from './kamelet-worker'
import { test } from './web-service'

const CURATED = ['timer-source', 'log-sink', 'http-sink', 'http-source']
const GENERATED = [
  'cron-source',
  'counter-source',
  'http-secured-source',
  'http-secured-sink',
  'ftp-source',
  'ftp-sink',
]

test.use({
  workerSetup: {
    plugins: [
      { name: 'basics', kamelets: [...CURATED, ...GENERATED], artifacts: camel('http', 'cron', 'quartz', 'ftp') },
    ],
  },
})

testHttpSink('kamelet')
testHttpSink('generic')
testGenericHttpSink('generic')
testTimerAndLog('kamelet', (value) => value)
testTimerAndLog('generic', (value) => JSON.parse(value).message)

test('the HTTP source writes each answer as it is, through a fault, a pause and a restart', async ({
  start,
  records,
  service,
}) => {
  const [path, contentType] = ['/a+b/c%20d', 'application/ld+json; profile="a %41#"']
  const script = [BINARY, 503, Buffer.from(TEXT)]
  service.on(path, (_body, count) => script[count] ?? Buffer.from(`answer ${count}`))
  service.on('/quiet', () => Buffer.from('once a minute'))
  const quiet = await start('http-source', { url: `${service.url}/quiet` })
  const source = await start('http-source', { url: service.url + path, period: '300', contentType })
  await expect.poll(async () => (await records.read(source.topic)).slice(0, 2)).toEqual([BINARY, Buffer.from(TEXT)])
  expect(service.calls(path)[0]).toMatchObject({ method: 'GET', headers: { accept: contentType } })

  await source.pause()
  await source.restart()
  const fetched = service.calls(path).length
  await source.resume()
  await expect.poll(() => records.texts(source.topic)).toContain(`answer ${fetched + 1}`)
  const texts = await records.texts(source.topic)
  expect(new Set(texts).size).toBe(texts.length)
  expect(await records.texts(quiet.topic)).toEqual(['once a minute'])
})

test("the HTTP source sends a query string's names and values, and takes none of Camel's options", async ({
  start,
  records,
  service,
  patchbay,
}) => {
  // Camel sorts the parameters, and escapes their values in its own way.
  const typed =
    "limit=10&code=RAW(s3cret+/Key==)&q=a+b%20%C3%A9,(c):%22d%22=~[e]|@!;*'<^>&id=2&id=1&$top=&api-version=1.0"
  const sent =
    '/rates?%24top=&api-version=1.0&code=s3cret%2B%2FKey%3D%3D&id=2&id=1&limit=10' +
    '&q=a+b+%C3%A9%2C%28c%29%3A%22d%22%3D%7E%5Be%5D%7C%40%21%3B*%27%3C%5E%3E'
  service.on(sent, () => Buffer.from('rates'))
  service.on('/plain?limit=10', () => Buffer.from('plain'))
  const source = await start('http-source', { url: `${service.url}/rates?${typed}` })
  const plain = await start('http-source', { url: `${service.url}/plain?limit=10` })
  await expect.poll(() => records.texts(plain.topic)).toEqual(['plain'])
  await expect.poll(() => records.texts(source.topic)).toEqual(['rates'])
  expect((await patchbay.api('admin').get(source.name)).text).not.toContain('s3cret')

  const key = 'camel.kamelet.http-source.url'
  for (const query of ['http-method=POST', 'a=%26httpMethod=POST']) {
    const config = { ...plain.config, [key]: `${service.url}/refused?${query}` }
    const answer = await patchbay.api('engineer').put(unique('refused'), { config, team: 'payments' })
    expect(answer.body.errors, query).toMatchObject([{ key }])
  }
})

/** The config of the form that Patchbay generates for a Kamelet, with these of its properties filled in. */
async function generated(patchbay: Deployment, kamelet: string, topics: string, properties: Values) {
  const path = `/api/v1/clusters/dev/cards/${kameletClass(kamelet).class}`
  const offer = () => patchbay.api('engineer').request('GET', path)
  await expect.poll(async () => (await offer()).body.binding?.id).toBe('generated')
  const bound = (await offer()).body
  const own = Object.entries(properties).map(([name, value]) => [`camel.kamelet.${kamelet}.${name}`, value])
  return toConfig(bound, { ...initialValues(bound), ...Object.fromEntries(own), topics })
}

test('generated sources write text, numbers, bytes and an empty answer', async ({
  patchbay,
  startConfig,
  topics,
  records,
  service,
}) => {
  async function run(kamelet: string, properties: Values) {
    const topic = `payments.${unique(kamelet)}`
    await topics.create(topic)
    await startConfig(await generated(patchbay, kamelet, topic, properties))
    return async () => (await records.read(topic)).slice(0, 2)
  }
  service.on('/feed', (_body, count) => (count === 0 ? 204 : BINARY))
  const [cron, counter, feed] = await Promise.all([
    run('cron-source', { schedule: '* * * * * ?', message: TEXT }),
    run('counter-source', { period: '300' }),
    run('http-secured-source', { url: `${service.url}/feed`, period: '300' }),
  ])
  await expect.poll(cron).toEqual([Buffer.from(TEXT), Buffer.from(TEXT)])
  await expect.poll(counter).toEqual([Buffer.from('1'), Buffer.from('2')])
  await expect.poll(feed).toEqual([null, BINARY])
})

test('a generated sink sends bytes, skips a tombstone and retries', async ({
  patchbay,
  startConfig,
  topics,
  records,
  service,
}) => {
  const topic = `payments.${unique('secured')}`
  await topics.create(topic)
  service.on('/hook', (_body, count) => (count < 2 ? 500 : 200))
  await startConfig(await generated(patchbay, 'http-secured-sink', topic, { url: `${service.url}/hook` }))
  await records.produce(topic, [null, BINARY])
  await expect
    .poll(() => service.calls('/hook'))
    .toMatchObject([500, 500, 200].map((status) => ({ status, body: BINARY })))
})

test('a file passes intact through the generated FTP sink, and back through the source, whose body is a stream', async ({
  patchbay,
  startConfig,
  topics,
  records,
}) => {
  const server = await startFtpServer()
  try {
    const [out, back] = [`payments.${unique('out')}`, `payments.${unique('back')}`]
    await Promise.all([out, back].map((topic) => topics.create(topic)))
    const properties = { ...server.login, directoryName: '.', passiveMode: 'true' }
    await startConfig(await generated(patchbay, 'ftp-sink', out, properties))
    await records.produce(out, [null, BINARY])
    const files = async () => Promise.all((await readdir(server.root)).map((name) => readFile(join(server.root, name))))
    await expect.poll(files).toEqual([BINARY])
    await startConfig(await generated(patchbay, 'ftp-source', back, properties))
    await expect.poll(() => records.read(back)).toEqual([BINARY])
  } finally {
    await server.stop()
  }
})
