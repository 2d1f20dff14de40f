import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { WorkQueue } from './work-queue'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const pass = (ms = 1) => vi.advanceTimersByTimeAsync(ms)

/** Every run hangs until `finish(name)`. */
function setUp(concurrency = 2) {
  const started = []
  const open = new Map()
  const run = (name) => new Promise((resolve) => void (started.push(name), open.set(name, resolve)))
  const finish = (name) => (open.get(name)(), pass())
  return { queue: new WorkQueue({ concurrency, slowMs: 1000, run }), started, finish }
}

it('runs several names at once, and urgent ones first', async () => {
  const { queue, started, finish } = setUp()
  for (const name of ['a', 'b', 'c', 'd']) queue.wake(name)
  queue.wake('d', { urgent: true })
  await pass()
  expect(started).toEqual(['a', 'b'])
  await finish('a')
  expect(started).toEqual(['a', 'b', 'd'])
})

it('runs a name once more, and only afterwards, however often it is woken meanwhile', async () => {
  const { queue, started, finish } = setUp()
  for (const urgent of [false, true, false]) queue.wake('a', { urgent })
  await pass(5000)
  expect(started).toEqual(['a'])
  await finish('a')
  await finish('a')
  expect(started).toEqual(['a', 'a'])
})

it('does not let hanging names starve the others', async () => {
  const { queue, started } = setUp()
  for (const name of ['a', 'b', 'c']) queue.wake(name)
  await pass(1001)
  expect(started).toEqual(['a', 'b', 'c'])
})

it('gains no slot when a hanging name ends', async () => {
  const { queue, started, finish } = setUp(1)
  queue.wake('a')
  await pass(1001)
  await finish('a')
  for (const name of ['b', 'c']) queue.wake(name)
  await pass()
  expect(started).toEqual(['a', 'b'])
})

it("keeps only a name's last timer", async () => {
  const { queue, started } = setUp()
  queue.wakeIn('a', 100)
  queue.wakeIn('a', 300)
  await pass(200)
  expect(started).toEqual([])
  await pass(200)
  expect(started).toEqual(['a'])
})

it('stops after the runs under way, and starts no more', async () => {
  const { queue, started, finish } = setUp(1)
  for (const name of ['a', 'b']) queue.wake(name)
  await pass()
  const stopped = vi.fn()
  void queue.stop().then(stopped)
  await pass()
  expect(stopped).not.toHaveBeenCalled()
  await finish('a')
  expect([stopped.mock.calls.length, started]).toEqual([1, ['a']])
})
