import { expect, test } from 'vitest'
import { ADMIN, ENGINEER, openTestApps, sink } from '@/lib/entry/server/test-support'
import { saveConnector } from './save'
import { saveBatch } from './save-batch'

const entry = (name, config = {}, more = {}) => ({ name, config: sink(config), ...more })
const BAD = { 'acme.bad': 'x' }
const outcomes = async (app, connectors, more = {}, cluster = 'dev') =>
  (await saveBatch(app, ENGINEER, cluster, { connectors, ...more })).items.map(({ outcome }) => outcome)
const names = (app) => app.views.all().map(({ connector }) => connector.name)
const rival = (app, name) => () =>
  saveConnector(app, ADMIN, { cluster: 'dev', name }, { config: sink({ 'tasks.max': '2' }), team: 'payments' })
const quota = (limits) => ({ policy: { rules: [{ quota: limits }] } })

test('a partial batch saves what passes, and answers in the order given', async () => {
  const { app } = await openTestApps()
  await outcomes(app, [entry('same'), entry('edited')])
  const batch = [entry('new'), entry('bad', BAD), entry('same'), entry('edited', { 'tasks.max': '2' })]
  expect(await outcomes(app, batch)).toEqual(['created', 'refused', 'unchanged', 'changed'])
  expect(names(app)).toEqual(['edited', 'new', 'same'])
})

test('a name that comes twice is refused both times', async () => {
  const { app } = await openTestApps()
  expect(await outcomes(app, [entry('a'), entry('b'), entry('a')])).toEqual(['refused', 'created', 'refused'])
})

test('a dry run writes nothing', async () => {
  const { app, store } = await openTestApps()
  expect(await outcomes(app, [entry('a'), entry('b', BAD)], { dryRun: true })).toEqual(['created', 'refused'])
  expect(store.commits).toEqual([])
})

test('a batch on a cluster with review makes requests, and no connector', async () => {
  const { app } = await openTestApps()
  expect(await outcomes(app, [entry('a'), entry('b')], {}, 'prod')).toEqual(['requested', 'requested'])
  expect(names(app)).toEqual([])
})

test.each([
  [{}, 'changed'],
  [{ revision: null }, 'refused'],
])('an entry with %j that loses a race is %s, and the others are saved', async (condition, outcome) => {
  const { app, other, store } = await openTestApps()
  store.beforeNextWrite(rival(other, 'a'))
  expect(await outcomes(app, [entry('a', {}, condition), entry('b')])).toEqual([outcome, 'created'])
})

test('an entry that Kafka does not confirm is unknown, not refused', async () => {
  const { app, store } = await openTestApps()
  store.failNextWrite({ committed: true })
  expect(await outcomes(app, [entry('a')])).toEqual(['unknown'])
})

test('an atomic batch is one commit', async () => {
  const { app, store } = await openTestApps()
  expect(await outcomes(app, [entry('a'), entry('b')], { atomic: true })).toEqual(['created', 'created'])
  expect([store.commits.length, names(app)]).toEqual([1, ['a', 'b']])
})

test('an atomic batch with a refused entry saves none', async () => {
  const { app, store } = await openTestApps()
  expect(await outcomes(app, [entry('a'), entry('b', BAD)], { atomic: true })).toEqual(['refused', 'refused'])
  expect(store.commits).toEqual([])
})

test('an atomic batch that loses a race for one name saves none', async () => {
  const { app, other, store } = await openTestApps()
  store.beforeNextWrite(rival(other, 'b'))
  await expect(outcomes(app, [entry('a'), entry('b')], { atomic: true })).rejects.toMatchObject({ code: 'conflict' })
  expect(names(app)).toEqual(['b'])
})

test('a quota is counted in the order of the batch, and a refused entry takes none of it', async () => {
  const { app } = await openTestApps(quota({ connectors: 2 }))
  const batch = [entry('a'), entry('bad', BAD), entry('b'), entry('c')]
  expect(await outcomes(app, batch)).toEqual(['created', 'refused', 'created', 'refused'])
  expect(names(app)).toEqual(['a', 'b'])
})

test('an entry may use the tasks that an earlier one frees', async () => {
  const { app } = await openTestApps(quota({ tasks: 4 }))
  await outcomes(app, [entry('a', { 'tasks.max': '4' })])
  const [shrunk, added] = [entry('a', { 'tasks.max': '1' }), entry('b', { 'tasks.max': '3' })]
  expect(await outcomes(app, [added, shrunk], { dryRun: true })).toEqual(['refused', 'changed'])
  expect(await outcomes(app, [shrunk, added])).toEqual(['changed', 'created'])
})
