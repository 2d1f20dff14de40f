import { expect, test } from 'vitest'
import { rateLimit } from './rate-limit'

test('a caller gets a burst and then a steady rate, whatever others do', () => {
  const take = rateLimit('checks', 2, 1)
  take({ id: 'a' }, 0)
  take({ id: 'a' }, 0)
  expect(() => take({ id: 'a' }, 500)).toThrow('Too many checks')
  expect(() => take({ id: 'b' }, 500)).not.toThrow()
  expect(() => take({ id: 'a' }, 1000)).not.toThrow()
})
