import { expect, test } from 'vitest'
import { keysMatching } from '@/lib/domain/patterns/glob'
import { nextMarks, rebaseMarks } from './marks'

const config = { topics: 't', pin: '1', tenant: 'a' }

test.each([
  ['stay when a save names none', ['pin', 'gone'], undefined, [], ['gone', 'pin']],
  ['are replaced by a list', ['pin'], ['tenant'], [], ['tenant']],
  ['are lifted by an empty list', ['pin'], [], [], []],
  ['come along from elsewhere, for keys that are there', ['pin'], undefined, ['tenant', 'other'], ['pin', 'tenant']],
])('marks %s', (_, had, asked, inherited, marks) => {
  expect(nextMarks(config, had, asked, inherited)).toEqual({ marks, errors: [] })
})

test('a misspelt or structural key cannot be marked', () => {
  expect(nextMarks(config, [], ['pni', 'topics', 'pin']).errors.map(({ key }) => key)).toEqual(['pni', 'topics'])
})

test("a rebase keeps both sides' new marks, and drops what either has lifted", () => {
  expect(rebaseMarks(['a', 'b', 'c'], ['a', 'b', 'ours'], ['a', 'c', 'theirs'])).toEqual(['a', 'ours', 'theirs'])
})

test.each([
  ['acme.pin', 'acme.pin', true],
  ['acme.pin', 'acme.pin2', false],
  ['acme.pin', 'acmeXpin', false],
  ['*.pin', 'a.b.PIN', true],
  ['acme.*', 'acme.a.b', true],
  ['a*b*c', 'a-c-b', false],
  ['*tenant*', 'x.tenantId', true],
  ['ab*ba', 'aba', false],
])('the pattern %s against %s: %s', (pattern, key, matches) => {
  expect(keysMatching({ [key]: '' }, [pattern])).toEqual(matches ? [key] : [])
})
