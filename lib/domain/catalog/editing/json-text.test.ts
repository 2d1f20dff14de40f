import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fromJsonText, toJsonText } from './json-text'

test('any config comes back from its text', () => {
  const configs = fc.dictionary(fc.string(), fc.string({ unit: 'binary' }), { noNullPrototype: true })
  fc.assert(
    fc.property(configs, (config) => void expect(fromJsonText(toJsonText(config))).toEqual({ config })),
    { seed: 9 },
  )
})

test("Connect's wrapper is unwrapped, and numbers keep their text", () => {
  expect(fromJsonText('{"name": "a", "config": {"big": 9223372036854775807, "one": 1.0}}')).toEqual({
    config: { name: 'a', big: '9223372036854775807', one: '1.0' },
  })
})

test('comments and trailing commas are taken, as in an import', () => {
  expect(fromJsonText('{"a": "// 1", // two\n}')).toEqual({ config: { a: '// 1' } })
})

test.each([
  ['{\n"a": 1\n"b": 2}', /^line 3, .*comma is missing/],
  ['', /not valid JSON/],
  ['{"a"}', /not valid JSON/],
  ['[]', /one object/],
  ['{} {}', /one object/],
  ['{"a": 1, "a": 2}', /^line 1: a: .*twice/],
  ['{"a": null}', /^line 1: a: Null/],
  ['{"a": {"b": 1}}', /^line 1: a: Values are flat/],
])('%j is refused with its cause', (text, cause) => {
  expect(fromJsonText(text)).toEqual({ problem: expect.stringMatching(cause) })
})
