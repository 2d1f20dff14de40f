import { expect, test } from 'vitest'
import { addressOf } from './address'

test.each([
  ['http://localhost:4000', '127.0.0.1', 4000],
  ['http://127.0.0.2:4000', '127.0.0.2', 4000],
  ['http://[::1]:4000', '::1', 4000],
  ['https://patchbay.example.com', '0.0.0.0', 3000],
])('%s is served on %s, port %d', (url, host, port) => {
  expect(addressOf({ url })).toEqual({ host, port })
})

test('listen and --port win over the url', () => {
  expect(addressOf({ url: 'http://localhost:4000', listen: '::' }, 5000)).toEqual({ host: '::', port: 5000 })
})
