import { expect, test } from 'vitest'
import { indent } from './json-layout'

const laidOut = (json: string): string =>
  indent(json)
    .map(({ text }) => text)
    .join('')

test('JSON is indented as JSON.stringify would, whatever its own spacing', () => {
  const value = { a: [1, { b: null }, [], {}], 'c,:{': 'x "]" \\', d: true }
  for (const space of [0, 4, '\t'])
    expect(laidOut(JSON.stringify(value, null, space))).toBe(JSON.stringify(value, null, 2))
})

test('numbers, escapes and repeated names stay as they were written', () => {
  expect(laidOut('{"a":9007199254740993,"a":1.10e400,"\\u0061":-0}')).toBe(
    '{\n  "a": 9007199254740993,\n  "a": 1.10e400,\n  "\\u0061": -0\n}',
  )
})

test('text that is cut anywhere loses no character', () => {
  const json = '{"a":[12.5e-3,"x\\"\\u00e9",false],"b":{"c":null}}'
  for (let end = 0; end <= json.length; end++)
    expect(laidOut(json.slice(0, end)).replace(/\s/g, '')).toBe(json.slice(0, end))
})

test('deep nesting grows in proportion', () => {
  expect(laidOut('['.repeat(20_000)).length).toBeLessThan(20_000 * 51)
})
