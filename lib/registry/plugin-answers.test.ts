import { once } from 'node:events'
import { createServer } from 'node:http'
import pino from 'pino'
import { expect, onTestFinished, test } from 'vitest'
import { awaitValidation } from '@/lib/connect/await-validation'
import { ConnectClient } from '@/lib/connect/client'
import { Plugins } from '@/lib/connect/plugins'
import { cardForConfig, cardsFor } from './cards'
import { checkConfig, requireDefinition } from './check-config'

const [ACME, CAMEL] = ['com.acme.AcmeSourceConnector', 'org.apache.camel.kafkaconnector.CamelSourceConnector']
const PIN = 'connector.plugin.version'
const LIST = [
  { class: ACME, type: 'source', version: '1.9.0' },
  { class: ACME, type: 'source', version: '1.10.0' },
  { class: CAMEL, type: 'source', version: '0.11.0' },
]
const failure = (status, message) => [status, { error_code: status, message }]
const byVersion = (url) => [
  200,
  [{ name: PIN }, url.endsWith('?version=1.9.0') ? { name: 'old.pin', type: 'PASSWORD' } : { name: 'new.key' }],
]

/** Stands in for a Connect with two versions of a plugin. An answer of null never comes. */
async function connectWith({ definition = byVersion, validation = null, root = [200, { version: '4.3.1' }] }) {
  const server = createServer(({ url }, response) => {
    const listing = url.includes('connectorsOnly') && [200, LIST]
    const answer = url === '/' ? root : listing || (url.endsWith('/validate') ? validation : definition(url))
    if (answer) response.writeHead(answer[0]).end(typeof answer[1] === 'string' ? answer[1] : JSON.stringify(answer[1]))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const connect = new ConnectClient({ url: `http://127.0.0.1:${server.address().port}` })
  const cluster = { name: 'dev', connect, plugins: new Plugins(connect, pino({ level: 'silent' }), []) }
  await cluster.plugins.loadAll()
  return { cluster, app: { settings: { cards: {} }, clusters: new Map([['dev', cluster]]) } }
}
const config = { 'connector.class': ACME, name: 'a' }

test("a pinned version gets its own form, and its own definition's secrets are sealed", async () => {
  const { app, cluster } = await connectWith({})
  const fields = (more) => cardForConfig(app, 'dev', { ...config, ...more }).card.fields.map(({ id }) => id)
  for (const pin of ['1.9.0', '[1.0,1.10)']) {
    expect(fields({ [PIN]: pin })).toContain('old.pin')
    expect(fields({ [PIN]: pin })).not.toContain('new.key')
  }
  expect(fields({})).toContain('new.key')
  expect(cluster.plugins.secretKeys({ ...config, [PIN]: '1.9.0', 'old.pin': '1234' })).toEqual(new Set(['old.pin']))
})

test.each([
  failure(500, 'Cannot invoke "Object.getClass()" because "connector" is null'),
  failure(500, null),
  [502, 'Bad gateway'],
])('a version that is not installed is named when Connect answers %i %j', async (...validation) => {
  const { cluster } = await connectWith({ validation })
  expect((await checkConfig(cluster, { ...config, [PIN]: '2.0' }, new Set())).errors).toEqual([
    { key: PIN, message: expect.stringContaining('not installed. Kafka Connect has 1.9.0, 1.10.0.') },
  ])
})

test.each([
  [failure(500, 'Failed to load org/acme/Missing'), /cannot load the definition .*org\/acme\/Missing/],
  [[500, '<h2>HTTP ERROR 500</h2>'], /cannot load the definition .*HTTP 500/],
  [failure(404, 'HTTP 404 Not Found'), /older than 3\.2/],
])(
  'a definition that is answered with %j withholds the card and refuses a save, until it loads',
  async (answer, why) => {
    let broken = true
    const { app, cluster } = await connectWith({ definition: (url) => (broken ? answer : byVersion(url)) })
    const offers = () => cardsFor(app, 'dev').filter(({ card }) => [ACME, 'timer-source'].includes(card.id))
    const withheld = { card: expect.anything(), fault: expect.stringMatching(why) }
    expect(offers()).toEqual([withheld, withheld])
    await expect(requireDefinition(cluster, config)).rejects.toMatchObject({
      errors: [{ key: 'connector.class', message: expect.stringMatching(why) }],
    })
    broken = false
    await cluster.plugins.loadAll()
    expect(offers().map(({ binding }) => binding.class)).toEqual([CAMEL, ACME])
  },
)

test('a validation that Connect gives up on, or fails in, is no pass', async () => {
  const late = await connectWith({ validation: failure(500, 'Request timed out') })
  await expect(checkConfig(late.cluster, config, new Set())).rejects.toThrow(/did not finish validating/)
  const failed = await connectWith({ validation: failure(500, 'No suitable driver') })
  expect((await checkConfig(failed.cluster, config, new Set())).errors).toMatchObject([
    { message: 'No suitable driver' },
  ])
})

test("a plugin's exception is not quoted where it could hold what a reference stands for", async () => {
  const { cluster } = await connectWith({ validation: failure(500, 'Cannot sign in with hunter2') })
  const { errors } = await checkConfig(cluster, { ...config, password: '${file:/a:b}' }, new Set())
  expect(errors).toMatchObject([{ message: expect.not.stringContaining('hunter2') }])
})

test('a Connect that answers nothing at all is not waited for', async () => {
  const { cluster } = await connectWith({ root: null })
  expect(await awaitValidation(cluster.connect, config, { afterMs: 1, timeoutMs: 20 })).toMatchObject({
    error: { code: 'unreachable' },
    slow: false,
  })
})
