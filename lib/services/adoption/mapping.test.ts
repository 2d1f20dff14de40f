import { expect, test } from 'vitest'
import { readMapping, ruleFinder } from './mapping'

const read = (text) => readMapping(text, ['payments', 'growth'])

test.each([
  'pay-*,payments\n\n# the rest\n007, growth',
  "\uFEFFteam;note;name\r\npayments;x;pay-*\r\ngrowth;;'007\r\n",
  'sep=;\r\npay-*;payments\r\n007;growth',
  '"sep=|"\nname|team\npay-*|payments\n007|growth',
  'sep=;\nOwners: the "new" list;;\n;;\nTeam;Note;Name\npayments;a, b;pay-*\ngrowth;;007',
  'Owners, third quarter\n\nname,team\npay-*,payments\n007,growth',
  'pay-*,payments\nname,team\n007,growth',
  'pay-*: payments\n007: growth',
  '{"pay-*": "payments", "007": "growth"}',
  '- {pattern: pay-*, team: payments}\n- {name: 007, team: growth}',
])('%j is read', (text) => {
  expect(read(text)).toEqual([
    { pattern: 'pay-*', team: 'payments' },
    { pattern: '007', team: 'growth' },
  ])
})

test.each([
  ['a,payments\nb\nc,nobody\na,growth\nd,growth,x', [2, 3, 4, 5]],
  ['sep=;\nOwners\nname;team\na;payments\nb;nobody', [5]],
  ['Owners\na,payments', [1]],
  ['a,payments\nb"c,growth', [2]],
  ['a: payments\nb: [growth]\na: growth', [2, 3]],
  ['{"a": "payments",\n"b" "growth"}', [2]],
])('%j is refused with its bad lines', (text, lines) => {
  const errors = lines.map((line) => expect.objectContaining({ key: `line ${line}` }))
  expect(() => read(text)).toThrow(expect.objectContaining({ errors }))
})

test('a full name wins, then the first pattern, in which only * is special', () => {
  const find = ruleFinder(['ab*ba', 'a.*', '*-x-*', 'a.b'].map((pattern) => ({ pattern, team: 'growth' })))
  const names = ['abba', 'aba', 'a.b', 'a.-x-', 'q-x-', 'axb']
  expect(names.map((name) => find(name)?.pattern)).toEqual(['ab*ba', undefined, 'a.b', 'a.*', '*-x-*', undefined])
})
