import { expect, test } from 'vitest'
import { refusesName, withOverrides } from './configure'

const setting = (value: string | null, override: boolean) => ({ value, override, readOnly: false })

test('a broker that replaces all settings is sent every override, and no default', () => {
  const current = { a: setting('1', true), b: setting('2', false), c: setting('3', true) }
  expect(withOverrides(current, { c: '4' })).toEqual({ a: '1', c: '4' })
  expect(() => withOverrides({ hidden: setting(null, true) }, { c: '4' })).toThrow(/hides hidden/)
})

test.each([
  [40, 'Unknown topic config name: segment.ms', true],
  [44, 'Altering config property segment.ms is disallowed', true],
  [40, 'Invalid value 0 for configuration segment.ms: Value must be at least 1', false],
  [44, 'segment.ms is below the limit of 600000', false],
  [40, null, false],
])('error %i with "%s" is about the name: %s', (errorCode, message, expected) => {
  expect(refusesName({ errorCode, message })).toBe(expected)
})
