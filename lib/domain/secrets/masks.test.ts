import { expect, test } from 'vitest'
import { maskedKeys } from './masks'

test.each(['••••••••', '********', '*', '[hidden]', '<REDACTED>', 'postgres://a:****@db', 'password="[hidden]";'])(
  '%s is no secret to store',
  (value) => expect(maskedKeys({ key: value }, new Set(['key']))).toEqual(['key']),
)

test('wildcards, a replacement and a real password are no masks, but a key that only Connect masks is', () => {
  const config = { topics: '*', glob: '**', 'transforms.m.replacement': '****', password: 'a*b', user: '••••' }
  expect(maskedKeys(config, new Set(['password']))).toEqual(['user'])
})
