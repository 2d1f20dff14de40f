import { once } from 'node:events'
import { createServer } from 'node:http'
import pino from 'pino'
import { expect, onTestFinished, test } from 'vitest'
import { awaitValidation } from '@/lib/adapters/connect/await-validation'
import { ConnectClient } from '@/lib/adapters/connect/client'
import { Plugins } from '@/lib/adapters/connect/plugins'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { getCard } from './cards/get'
import { cardForConfig, cardsFor } from './cards/offers'
import { checkConfig, requireDefinition } from './save/check-config'

const [ACME, CAMEL] = ['com.acme.AcmeSourceConnector', 'org.apache.camel.kafkaconnector.CamelSourceConnector']
const PIN = 'connector.plugin.version'
const LIST = [
  { class: ACME, type: 'source', version: '1.9.0' },
  { class: ACME, type: 'source', version: '1.10.0' },
  { class: CAMEL, type: 'source', version: '0.11.0' },
]
const failure = (status, message) => [status, { error_code: status, message }]
const TIMER = 'org.apache.camel.component.timer.TimerComponent'
/** Connect echoes a class only if it has found it. */
const finding = (...classes) => [200, { configs: [null, ...classes].map((value) => ({ value: { value } })) }]
const byVersion = (url) => [
  200,
  [{ name: PIN }, url.endsWith('?version=1.9.0') ? { name: 'old.pin', type: 'PASSWORD' } : { name: 'new.key' }],
]

/** Stands in for a Connect with two versions of a plugin. An answer of null never comes. */
async function connectWith({
  definition = byVersion,
  validation = null,
  root = [200, { version: '4.3.1' }],
  list = LIST,
  classes = () => finding(TIMER),
}) {
  const server = createServer(({ url }, response) => {
    const listing = url.includes('connectorsOnly') && [200, list]
    const validated = url.includes(CAMEL) ? classes() : validation
    const answer = url === '/' ? root : listing || (url.endsWith('/validate') ? validated : definition(url))
    if (answer) response.writeHead(answer[0]).end(typeof answer[1] === 'string' ? answer[1] : JSON.stringify(answer[1]))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const connect = new ConnectClient({ url: `http://127.0.0.1:${server.address().port}` })
  const cluster = { name: 'dev', settings: {}, connect, plugins: new Plugins(connect, pino({ level: 'silent' }), []) }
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

const offerOf = (app, id) => cardsFor(app, 'dev').find(({ card }) => card.id === id)

test("a generic binding is offered only once Connect finds Camel's component, and a stored one always opens", async () => {
  let found = [TIMER]
  const { app, cluster } = await connectWith({ classes: () => finding(...found) })
  expect(offerOf(app, 'timer-source').binding.class).toBe(CAMEL)
  expect(offerOf(app, 'salesforce-source')).toEqual({ card: expect.anything(), missing: expect.any(String) })
  const stored = { 'connector.class': CAMEL, 'camel.source.component': 'salesforce' }
  expect(cardForConfig(app, 'dev', stored).card.id).toBe('salesforce-source')

  found = [TIMER, 'org.apache.camel.component.salesforce.SalesforceComponent']
  await cluster.plugins.loadAll()
  expect(offerOf(app, 'salesforce-source').usable).toEqual(['generic-before-4'])
})

test('a generic binding is withheld, with the cause, while Connect does not say which components it has', async () => {
  const { app } = await connectWith({ classes: () => failure(403, 'Not for this user') })
  expect(offerOf(app, 'timer-source')).toEqual({
    card: expect.anything(),
    fault: expect.stringMatching(/which components CamelSourceConnector has/),
  })
})

test('a binding that loses records is withheld, and no card is generated in its place', async () => {
  const { class: upsert } = kameletClass('salesforce-composite-upsert-sink')
  const { app } = await connectWith({ list: [{ class: upsert, type: 'sink', version: '4.18.0' }] })
  expect(offerOf(app, 'salesforce-upsert-sink')).toEqual({
    card: expect.anything(),
    fault: expect.stringMatching(/drops the entries/),
  })
  expect(offerOf(app, upsert)).toBeUndefined()
  expect(cardForConfig(app, 'dev', { 'connector.class': upsert }).binding.id).toBe('kamelet')
})

test("any of a cluster's bindings can be chosen, and no other", async () => {
  const kamelet = 'org.apache.camel.kafkaconnector.timersource.CamelTimersourceSourceConnector'
  const { app } = await connectWith({ list: [...LIST, { class: kamelet, type: 'source', version: '4.18.0' }] })
  const chosen = (id) => getCard(app, {}, 'dev', 'timer-source', id)
  expect(await chosen()).toMatchObject({ binding: { class: kamelet }, usable: ['kamelet', 'generic'] })
  expect((await chosen('generic')).binding.class).toBe(CAMEL)
  await expect(chosen('other')).rejects.toThrow('It has: kamelet, generic.')
})

test("a settings' card keeps its id when a release gives it to a curated card", async () => {
  const mongo = 'com.mongodb.kafka.connect.MongoSinkConnector'
  const { app } = await connectWith({ list: [{ class: mongo, type: 'sink', version: '2.0.1' }] })
  app.settings.cards['mongodb-sink'] = { title: 'Ours', class: mongo, fixed: { database: 'a' }, fields: [] }
  const ready = cardsFor(app, 'dev').filter(({ binding }) => binding)
  expect(ready.map(({ card }) => [card.id, card.origin])).toEqual([
    ['mongodb-sink', 'settings'],
    [mongo, 'generated'],
  ])
})

test('a binding that is chosen by its id has the rules for Avro', async () => {
  const converter = 'io.confluent.connect.avro.AvroConverter'
  const list = [
    { class: 'io.debezium.connector.jdbc.JdbcSinkConnector', type: 'sink', version: '3.7.1' },
    { class: converter, type: 'converter', version: null },
  ]
  const { app, cluster } = await connectWith({ list })
  cluster.settings.schemaRegistry = { url: 'http://registry' }
  const { binding } = await getCard(app, {}, 'dev', 'debezium-jdbc-sink', 'debezium')
  expect(binding.rules).toContainEqual(expect.objectContaining({ key: 'value.converter', value: converter }))
})

test("Debezium 2's JDBC sink, which would ignore the card's table names, gets its generated card", async () => {
  const sink = 'io.debezium.connector.jdbc.JdbcSinkConnector'
  const { app } = await connectWith({ list: [{ class: sink, type: 'sink', version: '2.7.3.Final' }] })
  expect(cardsFor(app, 'dev').flatMap(({ card, binding }) => (binding ? card.id : []))).toEqual([sink])
})
