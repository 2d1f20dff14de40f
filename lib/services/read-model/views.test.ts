import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { HEARTBEAT_STALE_MS } from '@/lib/adapters/records/status'
import { listClusters } from '@/lib/services/clusters/list'
import { Views } from './views'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

/** One cluster whose heartbeat is of the given age, a moment after a look at the conditions. */
function watched(age: number) {
  const beat = { age }
  const table = {
    subscribe: () => {},
    get: () => ({ kind: 'worker', value: { at: Date.now() - beat.age, connect: 'ok' } }),
    get lastContact() {
      return Date.now()
    },
  }
  const cluster = { name: 'dev', settings: {}, registry: table, conditionsRead: new Set() }
  const runtime = { clusters: new Map([['dev', cluster]]), status: table, control: table, monitor: table } as never
  const views = new Views(runtime, new AbortController().signal)
  vi.advanceTimersByTime(1000)
  const announced = vi.fn()
  views.subscribe(announced)
  return { beat, announced, read: () => listClusters(runtime)[0]!.condition }
}

const STALE = HEARTBEAT_STALE_MS + 1

test('a condition that stays is not announced, however often it is read', () => {
  const { announced, read } = watched(0)
  expect([read(), read()]).toEqual(['ok', 'ok'])
  vi.advanceTimersByTime(5000)
  expect(announced).not.toHaveBeenCalled()
})

test('a heartbeat that stops is announced once', () => {
  const { beat, announced } = watched(0)
  beat.age = STALE
  vi.advanceTimersByTime(5000)
  expect(announced.mock.calls).toEqual([['all']])
})

test.each([
  { lasting: 0, passing: STALE, shown: 'no-worker' },
  { lasting: STALE, passing: 0, shown: 'ok' },
])('a page that read $shown between two looks is told that it has passed', ({ lasting, passing, shown }) => {
  const { beat, announced, read } = watched(lasting)
  beat.age = passing
  expect(read()).toBe(shown)
  beat.age = lasting
  vi.advanceTimersByTime(5000)
  expect(announced.mock.calls).toEqual([['all']])
})
