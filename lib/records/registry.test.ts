import { expect, test } from 'vitest'
import { declare } from './declared'
import { Keyring } from './keyring'
import { revisionSchema } from './revision'
import { decodeRegistry, recordMessage, tombstoneMessage } from './registry'

const revision = {
  revision: 'r1',
  config: { name: 'a', 'tasks.max': '1' },
  team: 'payments',
  state: 'paused',
  stateRevision: 'r0',
  author: 'ci',
}
const decode = ({ key = 'a', value, headers = {} }) =>
  decodeRegistry({
    key,
    partition: 0,
    offset: 7,
    timestamp: 1000,
    value: value === null ? null : Buffer.from(value),
    headers: Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, Buffer.from(text)])),
  })

test('a record of ours is plain JSON, and reads back whole', () => {
  const message = recordMessage('t', 'a', revision)
  expect(JSON.parse(message.value)).toEqual({ name: 'a', 'tasks.max': '1' })
  expect(decode(message)).toEqual({ kind: 'record', at: 1000, offset: 7, record: revision })
})

test('header fields that this release does not know are ignored', () => {
  const message = recordMessage('t', 'a', revision)
  const patchbay = JSON.stringify({ ...JSON.parse(message.headers.patchbay), later: true })
  expect(decode({ ...message, headers: { patchbay } }).kind).toBe('record')
})

test('a value changed under a copied header is an outside write', () => {
  const row = decode({ ...recordMessage('t', 'a', revision), value: '{"tasks.max":"2"}' })
  expect(row).toMatchObject({ kind: 'outside', config: { name: 'a', 'tasks.max': '2' } })
})

test('an outside write may be wrapped, and its numbers keep their text', () => {
  const value = '{"name":"a","config":{"big":9223372036854775807,"one":1.0,"on":true}}'
  expect(decode({ value }).config).toEqual({ name: 'a', big: '9223372036854775807', one: '1.0', on: 'true' })
})

test.each([
  ['no JSON', { value: 'password=hunter2' }, 'not JSON'],
  ['an empty value', { value: '' }, 'empty'],
  ['an array', { value: '[]' }, 'not a JSON object'],
  ['bytes', { value: [0xff, 0xfe] }, 'not UTF-8'],
  ['a null', { value: '{"topics":null}' }, 'topics: Null'],
  ['endless nesting', { value: '['.repeat(200_000) }, 'not JSON'],
  ['another name', { value: '{"name":"b"}' }, 'another connector'],
  ['another name outside the wrapper', { value: '{"name":"b","config":{}}' }, 'another connector'],
  ['a name that URLs mishandle', { key: 'a;b', value: '{}' }, '";"'],
  ['an unknown order', { value: null, headers: { patchbay: '{"revision":"r","order":"detach"}' } }, 'an order'],
  ['a newer format', { value: '{}', headers: { patchbay: '{"format":2}' } }, 'format 2'],
  ["a newer format's tombstone", { value: null, headers: { patchbay: '{"format":2}' } }, 'format 2'],
])('%s freezes the name, with a reason that quotes no value', (_, record, reason) => {
  const row = decode(record)
  expect(row).toMatchObject({ kind: 'unreadable', reason: expect.stringContaining(reason) })
  expect(row.reason).not.toContain('hunter2')
})

const keyring = new Keyring([Buffer.alloc(32).toString('base64')])
const declared = (stored) => declare({ cluster: 'dev', name: 'a' }, stored, keyring)

test('an outside write keeps the team and state of its claim', () => {
  const claim = { team: 'growth', state: 'paused', stateRevision: 's', spentOrders: [], record: {} }
  expect(declared({ row: decode({ value: '{}' }), claim }).record).toMatchObject({ team: 'growth', state: 'paused' })
  expect(declared({ row: decode({ value: '{}' }) }).record).toMatchObject({ team: null, state: 'running' })
})

test('absence is no order, and neither is a spent one', () => {
  const removed = { id: 'o1', order: 'delete' }
  expect(declared({}).order).toBeUndefined()
  expect(declared({ removed }).order).toMatchObject(removed)
  expect(declared({ removed, claim: { spentOrders: ['o1'] } }).order).toBeUndefined()
})

test("a release's tombstone is never a deletion", () => {
  const row = decode(tombstoneMessage('t', 'a', { id: 'o1', order: 'release', author: 'ci' }))
  expect(declared({ row }).order.order).toBe('release')
})

test('a claim that cannot be read freezes its name', () => {
  expect(declared({ row: decode({ value: '{}' }), unreadableClaim: true })).toMatchObject({
    kind: 'frozen',
    newer: true,
  })
})

test('a copy of a revision keeps a key named __proto__', () => {
  const config = JSON.parse('{"__proto__":"x"}')
  expect(Object.keys(revisionSchema.parse({ ...revision, config }).config)).toEqual(['__proto__'])
})
