import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { rateLimit } from './rate-limit'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a caller gets a burst and then a steady rate, whatever others do', () => {
  const take = rateLimit('checks', 2, 1)
  take({ id: 'a' })
  take({ id: 'a' })
  vi.advanceTimersByTime(500)
  expect(() => take({ id: 'a' })).toThrow('Too many checks')
  expect(() => take({ id: 'b' })).not.toThrow()
  vi.advanceTimersByTime(500)
  expect(() => take({ id: 'a' })).not.toThrow()
})

test('of very many callers, those who have been away longest are forgotten', () => {
  const take = rateLimit('checks', 1, 1)
  for (let id = 0; id <= 10_000; id++) take({ id: String(id) })
  expect(() => take({ id: '10000' })).toThrow('Too many checks')
  expect(() => take({ id: '0' })).not.toThrow()
})
