import { expect, test } from 'vitest'
import { timeAgo } from './time-ago'

test.each([
  [-90, 'just now'],
  [59, 'just now'],
  [60, '1 minute ago'],
  [7199, '1 hour ago'],
  [3 * 86_400, '3 days ago'],
  [800 * 86_400, '2 years ago'],
])('%i seconds back reads "%s"', (seconds, words) => {
  expect(timeAgo(0, seconds * 1000)).toBe(words)
})
