import { expect, test } from 'vitest'
import { resolveVersion } from './plugin-version'

test.each([
  [undefined, '3.10.0.Final'],
  ['3.9.0.Final', '3.9.0.Final'],
  ['3.9', '3.9.0.Final'],
  ['[2.7.4]', '2.7.4'],
  ['[3.0,3.10)', '3.10.0-rc1'],
  ['(,3.9.0]', '3.9.0.Final'],
  ['(,3.9.0)', '2.7.4'],
  ['[1,2),[2.5,3)', '2.7.4'],
  ['9.9', undefined],
  ['[4,)', undefined],
  ['[3', undefined],
  ['', undefined],
])('the pin %j selects %j', (pin, version) => {
  expect(resolveVersion(['3.10.0.Final', '2.7.4', '3.10.0-rc1', '3.9.0.Final'], pin)).toBe(version)
})
