import { expect, test } from 'vitest'
import { isHeld } from './declared'

test.each(['live', 'frozen'])('a %s outside write waits for an admin where there is review', (kind) => {
  const declared = (author) => ({ kind, outside: author === null, record: { revision: 'b', author } })
  const claim = (revision) => ({ record: { revision } })
  expect(isHeld(declared(null), claim('a'), true)).toBe(true)
  expect(isHeld(declared(null), claim('a'), false)).toBe(false)
  expect(isHeld(declared(null), claim('b'), true)).toBe(false)
  expect(isHeld(declared('ada'), claim('a'), true)).toBe(false)
})
