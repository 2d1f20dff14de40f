import { afterEach, expect, test, vi } from 'vitest'
import { EventLog } from './event-log'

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
const ids = (log: EventLog) => log.newestFirst().map(({ id }) => id)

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
  expect(log.newestFirst().map(({ id, action }) => [id, action])).toEqual([
    ['4', 'teleport'],
    ['1', 'edit'],
  ])
})

test('events leave when their retention ends', () => {
  vi.useFakeTimers()
  const log = new EventLog(DAY)
  feed(log, event('gone', { at: Date.now() - 2 * DAY }), event('old', { at: Date.now() - DAY / 2 }), event('new'))
  expect(ids(log)).toEqual(['new', 'old'])
  vi.advanceTimersByTime(DAY * 0.75)
  expect(ids(log)).toEqual(['new'])
})

test('an event comes back whole, whatever its size and wherever it lies', () => {
  const log = new EventLog(DAY)
  const events = [10, 300_000, 5, 100_000, 100_000, 7].map((size, i) => event(`${i}`, { comment: 'é'.repeat(size) }))
  feed(log, ...events)
  expect(log.newestFirst().map((entry) => log.read(entry))).toEqual(events.toReversed())
})
