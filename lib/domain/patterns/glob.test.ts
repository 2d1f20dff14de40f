import { expect, test } from 'vitest'
import { matchesGlob } from './glob'

test.each([
  ['*.database', 'source.database', true],
  ['*.database', 'source_database', false],
  ['*.user', 'a/b.c.user', true],
  ['acme.*.pin', 'acme.pin', false],
  ['audit.*', 'audit.', true],
  ['ab*ba', 'aba', false],
  ['tasks.max', 'tasks.max.enforce', false],
  ['a*z', 'a\n😀z', true],
  ['Orders-*', 'orders-1', false],
  ['!(a+)?[b]{c,d}|\\E^$ é😀*', '!(a+)?[b]{c,d}|\\E^$ é😀x', true],
  ['a?*', 'ab', false],
  ['*', '', true],
])('%j on %j is %s', (pattern, text, matches) => expect(matchesGlob(text, pattern)).toBe(matches))

test('a pattern with many stars ends on a long text that nearly matches', () => {
  expect(matchesGlob(`b${'a'.repeat(5000)}`, `${'*a'.repeat(50)}*b`)).toBe(false)
})
