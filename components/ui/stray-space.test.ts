import { expect, test } from 'vitest'
import { straySpace } from './stray-space'

test.each([
  ['hunter2 ', 'ends', 'hunter2'],
  ['hunter2\n', 'ends', 'hunter2'],
  ['\thunter2', 'starts', 'hunter2'],
  ['\u00a0two words\u200b', 'starts and ends', 'two words'],
  [' BEGIN\nEND\n\n', 'starts and ends', 'BEGIN\nEND\n'],
  ['  ', 'ends', ''],
])('%j %s with white space', (value, where, trimmed) => {
  expect(straySpace(value)).toEqual({ where, trimmed })
})

test.each(['', 'Bearer abc', 'BEGIN\nEND\n', 'BEGIN\r\nEND\r\n'])('%j has none astray', (value) => {
  expect(straySpace(value)).toBeUndefined()
})
