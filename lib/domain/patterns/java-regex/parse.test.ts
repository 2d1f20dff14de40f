import { expect, test } from 'vitest'
import { isInvalid, joinList, readRegex } from './index'

test.each(['(?i)a|b', '(?<name>[^.]+)\\.\\d{1,3}?', '^[\\w.-]+$', '\\Qa.b\\E.*', '(?:a|)b\\b'])(
  '%s is read',
  (pattern) => expect(readRegex(pattern)).toBeDefined(),
)

test.each([
  '[[p]]a',
  '[a&&b]',
  '[[:alpha:]]',
  '\\pL',
  '(?!a).*',
  '(a)\\1',
  'a*+',
  '(a*)*',
  'a(?i)b',
  '${env:A}',
  '(a{999}){999}',
])('%s is neither read nor called invalid', (pattern) =>
  expect([readRegex(pattern), isInvalid(pattern)]).toEqual([undefined, false]),
)

test.each(['*', 'a,*.b', '(a', 'a)', '[a', 'a{1,2}'])('the list %s is invalid', (list) =>
  expect(isInvalid(joinList(list))).toBe(true),
)
