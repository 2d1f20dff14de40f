import { expect, test } from 'vitest'
import { QuotaQueue } from './quota-queue'

/** A change of tasks, under a quota that has room for two more than are stored. */
const use = (tasks, cluster = 'dev') => ({
  cluster,
  change: [{ team: 'payments', class: 'A', connectors: 0, tasks }],
  fits: (pending) => pending.reduce((sum, each) => sum + each.tasks, tasks) <= 2,
})
const always = () => true

test('a write counts those ahead of it that passed, on its own cluster, on every try', () => {
  const queue = new QuotaQueue()
  const writes = [use(1), use(2), use(2, 'prod'), use(1), use(1)].map((each) => queue.join([each], always))
  for (let tries = 0; tries < 2; tries++)
    expect(writes.map((write) => write.passes())).toEqual([true, false, true, true, false])
})

test('room is freed only by a write that goes with it', () => {
  const queue = new QuotaQueue()
  let stands = true
  const [shrinks, grows] = [queue.join([use(-3)], () => stands), queue.join([use(5)], always)]
  expect(grows.passes()).toBe(false)
  expect([shrinks.passes(), grows.passes()]).toEqual([true, true])
  stands = false
  expect(grows.passes()).toBe(false)
})

test('the parts of one write count together, and a write that has left counts no more', () => {
  const queue = new QuotaQueue()
  expect(queue.join([use(1), use(2)], always).passes()).toBe(false)
  const [first, second] = [queue.join([use(2)], always), queue.join([use(2)], always)]
  expect([first.passes(), second.passes()]).toEqual([true, false])
  first.leave()
  expect(second.passes()).toBe(true)
})
