import { expect, test, vi } from 'vitest'
import { BUILT_IN } from '@/lib/domain/catalog/converters/readers'
import { ADMIN, ENGINEER, openTestApps, sink, STRANGER } from '@/lib/entry/server/test-support'
import { saveConnector } from '@/lib/services/connectors/save'
import { validateConnector } from '@/lib/services/connectors/validate'
import { getSinkFormats } from './get-formats'

const TOPIC = 'payments.orders'
const KEY = { cluster: 'dev', name: 'orders' }
const AS_JSON = sink({ 'value.converter': BUILT_IN.json.class, 'value.converter.schemas.enable': 'false' })

async function open(...values) {
  const { app, store } = await openTestApps()
  store.append(...values.map((value) => ({ topic: TOPIC, key: '7', value })))
  const formats = (caller, config = { topics: TOPIC }, cluster = 'dev') =>
    getSinkFormats(app, caller, { cluster, name: '', team: caller.teams[0] ?? null }, config)
  const validate = () => validateConnector(app, ENGINEER, KEY, { config: AS_JSON }, { sample: true })
  return { app, store, formats, validate, reads: vi.spyOn(store, 'readRecords') }
}

test('one old record makes a topic mixed, and the validation tells it with a fix and no content', async () => {
  const { validate, reads } = await open('private words', ...Array(200).fill('{"card":"private"}'))
  const { warnings } = await validate()
  expect(warnings).toMatchObject([
    { key: 'topics', message: expect.stringContaining('is mixed') },
    { key: 'value.converter', fix: { value: BUILT_IN.text.class } },
  ])
  expect(JSON.stringify(warnings)).not.toContain('private')
  await validate()
  expect(reads).toHaveBeenCalledTimes(2)
})

test('a save reads no record', async () => {
  const { app, reads } = await open('text')
  await saveConnector(app, ENGINEER, KEY, { config: AS_JSON })
  expect(reads).not.toHaveBeenCalled()
})

test.each([
  ['hangs', () => new Promise(() => {})],
  ['fails', () => Promise.reject(new Error('down'))],
])('a validation goes on without the sample if Kafka %s', async (_, read) => {
  const { validate, reads } = await open('text')
  reads.mockImplementation(read)
  expect(await validate()).toMatchObject({ errors: [], warnings: [], checkedByConnect: true })
})

test("nothing is read or told of another team's topic, of Patchbay's own, or for another team", async () => {
  const { app, store, formats, reads } = await open('text')
  store.listTopics = async () => [TOPIC]
  expect((await formats(STRANGER)).topics).toMatchObject([
    { basis: 'none', value: [], note: expect.stringContaining('outside') },
  ])
  expect((await formats(STRANGER, { 'topics.regex': '.*' })).topics).toEqual([])
  expect((await formats(ADMIN, { topics: app.topics.sessions })).topics).toMatchObject([{ basis: 'none' }])
  await expect(getSinkFormats(app, STRANGER, { ...KEY, team: 'payments' }, sink())).rejects.toMatchObject({
    code: 'forbidden',
  })
  expect(reads).not.toHaveBeenCalled()
  expect((await formats(ENGINEER, { 'topics.regex': '.*' })).topics).toMatchObject([{ key: ['text'], value: ['text'] }])
})

test.each([
  ['is empty', 'dev', []],
  ['has records that are switched off', 'prod', ['text']],
])('a topic that %s is judged by its source', async (_, cluster, values) => {
  const { app, store, formats, reads } = await open(...values)
  const config = {
    name: 'shop',
    'connector.class': 'io.debezium.connector.postgresql.PostgresConnector',
    'topic.prefix': 'payments',
    'value.converter': BUILT_IN.json.class,
  }
  store.append({ topic: app.topics.registry(cluster), key: 'shop', value: JSON.stringify(config) })
  await expect
    .poll(async () => (await formats(ENGINEER, { topics: `${TOPIC},payments.x` }, cluster)).topics[0])
    .toMatchObject({ basis: 'source', sources: ['shop'], value: ['json-with-schema'], key: [] })
  expect(reads.mock.calls.length > 0).toBe(cluster === 'dev')
})
