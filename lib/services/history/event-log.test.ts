import { randomBytes } from 'node:crypto'
import { afterEach, expect, test, vi } from 'vitest'
import { exportEvents } from './export-events'
import { openTestApps } from '@/lib/entry/server/test-support'
import { EventLog, textsOf } from './event-log'
import { PAGE_BYTES } from './history'
import { listEvents } from './list-events'

const DAY = 86_400_000
const event = (id: string, more = {}) => ({
  format: 1,
  id,
  at: Date.now(),
  cluster: 'dev',
  name: 'a',
  action: 'edit',
  actor: null,
  before: null,
  after: null,
  ...more,
})
const feed = (log: EventLog, ...values: unknown[]) =>
  values.forEach((value, offset) => log.record({ offset, value: Buffer.from(JSON.stringify(value)) }))
const entries = (log: EventLog) => [...log.newestFirst()].flat()
const offsets = (log: EventLog) => entries(log).map(({ offset }) => offset)

afterEach(() => vi.useRealTimers())

test('a repeated event is kept once, an unreadable one is passed, and an unknown action stays', () => {
  const log = new EventLog(DAY)
  feed(
    log,
    event('1'),
    'junk',
    event('1'),
    event('2', { format: 2 }),
    event('3', { at: 1e99 }),
    event('4', { action: 'teleport' }),
  )
  expect(entries(log).map(({ offset, kind }) => [offset, kind.action])).toEqual([
    [5, 'teleport'],
    [0, 'edit'],
  ])
})

test('events leave when their retention ends', () => {
  vi.useFakeTimers()
  const log = new EventLog(DAY)
  feed(log, event('gone', { at: Date.now() - 2 * DAY }), event('old', { at: Date.now() - DAY / 2 }), event('new'))
  expect(offsets(log)).toEqual([2, 1])
  vi.advanceTimersByTime(DAY * 0.75)
  expect(offsets(log)).toEqual([2])
})

test('past its size, the index lets the oldest events go', () => {
  const log = new EventLog(DAY, 200_000)
  feed(log, ...Array.from({ length: 10_000 }, (_, id) => event(`${id}`)))
  const kept = offsets(log)
  expect(kept.length).toBeLessThan(6000)
  expect(kept).toEqual(kept.map((_, index) => 9999 - index))
  expect(log.omitted!.until).toBeLessThanOrEqual(entries(log).at(-1)!.at)
})

test('long comments push no event out of the index', () => {
  const log = new EventLog(DAY, 1_000_000)
  const comment = () => randomBytes(1000).toString('hex')
  feed(
    log,
    ...Array.from({ length: 5000 }, (_, id) =>
      event(`${id}`, id < 1024 ? { comment: 'Usual' } : { comment: comment() }),
    ),
  )
  expect([entries(log).length, textsOf(entries(log).at(-1)!).text, log.omitted]).toEqual([5000, 'Usual', undefined])
})

test('events come back whole from Kafka, in pages of a bounded size, and are found by their texts', async () => {
  const { app, store } = await openTestApps()
  const sizes = [10, 900_000, 5, ...Array<number>(6).fill(800_000), ...Array<number>(2100).fill(3)]
  const events = sizes.map((size, id) =>
    event(`${id}`, { name: `n${id % 3}`, comment: `Note-${id} ${'x'.repeat(size)}` }),
  )
  store.append(
    ...events.map((each) => ({ topic: app.topics.history, key: 'dev/a', value: JSON.stringify(each), timestamp: 1 })),
  )

  const pages = [await listEvents(app, { limit: 500 })]
  while (pages.at(-1)!.next) pages.push(await listEvents(app, { limit: 500, cursor: Number(pages.at(-1)!.next) }))
  expect(pages.flatMap(({ items }) => items.map(({ comment }) => comment))).toEqual(
    events.toReversed().map((each) => 'comment' in each && each.comment),
  )
  expect(Math.max(...pages.map((page) => JSON.stringify(page).length))).toBeLessThan(PAGE_BYTES * 1.1)
  expect(await listEvents(app, { q: 'NOTE-100 edited', name: 'n1' })).toMatchObject({
    total: 5,
    counts: { action: { edit: 5 } },
  })
})

test('an export has the events that the index had no room for, in their order', async () => {
  const { app, store } = await openTestApps()
  Object.assign(app.history.log, { maxBytes: 100_000 })
  const events = Array.from({ length: 6000 }, (_, id) => event(`${id}`, { name: `n${id % 3}` }))
  store.append(...events.map((each) => ({ topic: app.topics.history, key: 'dev/a', value: JSON.stringify(each) })))
  expect((await listEvents(app, {})).total).toBeLessThan(3000)

  const exported = await new Response(await exportEvents(app, { name: 'n1' }, 'json')).json()
  expect(exported.map(({ id }) => id)).toEqual(events.flatMap(({ id, name }) => (name === 'n1' ? id : [])).reverse())
})
