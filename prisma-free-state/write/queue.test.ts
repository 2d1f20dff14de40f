import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { BATCH_BYTES, WriteQueue } from './queue'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const write = (key, locks, { value = '', check = () => {} } = {}) => ({
  locks,
  check,
  messages: [{ topic: 't', key, value }],
})

function batchesOf(...writes) {
  const queue = new WriteQueue(() => {})
  for (const each of writes) queue.add(each).catch(() => {})
  const batches = []
  while (queue.waiting.size > 0) batches.push(queue.nextBatch().map((each) => (each.resolve(), each.unsent[0].key)))
  return batches
}

test('writes that share a lock go in separate batches, in their order', () => {
  const writes = [write('1', ['a']), write('2', ['a', 'b']), write('3', ['b']), write('4', ['c'])]
  expect(batchesOf(...writes)).toEqual([['1', '4'], ['2'], ['3']])
})

test('a write that fails its check holds no lock', () => {
  const check = () => expect.unreachable('stale')
  expect(batchesOf(write('1', ['a'], { check }), write('2', ['a']))).toEqual([['2']])
})

test('a write over the batch limit goes alone', () => {
  const large = write('2', [], { value: 'x'.repeat(BATCH_BYTES) })
  expect(batchesOf(write('1', []), large, write('3', []))).toEqual([['1'], ['2'], ['3']])
})

test('a write that runs out of time names the last failure, and leaves the queue', async () => {
  const expired = vi.fn()
  const queue = new WriteQueue(expired)
  const answer = queue.add(write('1', []))
  queue.failure = new Error('connection refused')
  vi.advanceTimersByTime(12_000)
  await expect(answer).rejects.toMatchObject({ code: 'unavailable', message: expect.stringContaining('refused') })
  expect(expired).toHaveBeenCalledOnce()
  expect(queue.nextBatch()).toEqual([])
})
