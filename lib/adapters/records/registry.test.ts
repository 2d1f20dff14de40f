import { describe, expect, test } from 'vitest'
import { declare, isHeld } from './declared'
import { Keyring } from './keyring'
import { recordMessage, registryDecoder, restoredHeader, tombstoneMessage } from './registry'
import { nextSequence } from './replay'
import { revisionSchema } from './revision'
import { dueRows } from './sign-registries'
import { signHeader } from './signature'

const revision = {
  revision: 'r1',
  config: { name: 'a', 'tasks.max': '1' },
  team: 'payments',
  state: 'paused',
  stateRevision: 'r0',
  author: 'ci',
}
const [KEY, OTHER_KEY] = [0, 1].map((fill) => Buffer.alloc(32, fill).toString('base64'))
const keyring = new Keyring([KEY])
const signer = { cluster: 'dev', keyring }
const decode = ({ key = 'a', value, headers = {} }, offset = 7) =>
  registryDecoder(signer)({
    key,
    partition: 0,
    offset,
    timestamp: 1000,
    value: value === null ? null : Buffer.from(value),
    headers: Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, Buffer.from(text)])),
  })

test('a record of ours is plain JSON, and reads back whole', () => {
  const message = recordMessage('t', signer, 'a', revision)
  expect(JSON.parse(message.value)).toEqual({ name: 'a', 'tasks.max': '1' })
  expect(decode(message)).toEqual({
    kind: 'record',
    at: 1000,
    offset: 7,
    signedBy: keyring.currentKeyId,
    record: revision,
  })
})

test('header fields that this release does not know are ignored', () => {
  const message = recordMessage('t', signer, 'a', revision)
  const patchbay = signHeader(signer, 'a', { ...JSON.parse(message.headers.patchbay), later: true })
  expect(decode({ ...message, headers: { patchbay } }).kind).toBe('record')
})

test('a value changed under a copied header is an outside write', () => {
  const row = decode({ ...recordMessage('t', signer, 'a', revision), value: '{"tasks.max":"2"}' })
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
  const row = decode(tombstoneMessage('t', signer, 'a', { id: 'o1', order: 'release', author: 'ci' }))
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

describe('a header proves itself', () => {
  const ours = recordMessage('t', signer, 'a', revision)
  const order = { id: 'o1', order: 'delete', author: 'ci' }
  const edited = (message, fields) => ({
    ...message,
    headers: { patchbay: JSON.stringify({ ...JSON.parse(message.headers.patchbay), ...fields }) },
  })

  test.each([
    ['copied from another cluster', recordMessage('t', { cluster: 'prod', keyring }, 'a', revision)],
    ['copied from another name', { ...recordMessage('t', signer, 'b', revision), key: 'a' }],
    [
      'copied from another installation',
      recordMessage('t', { ...signer, keyring: new Keyring([OTHER_KEY]) }, 'a', revision),
    ],
    ['without its signature', edited(ours, { signature: undefined })],
    ['with a signature of another type', edited(ours, { signature: 7 })],
    ['with half a signature', edited(ours, { signature: `${keyring.currentKeyId}:` })],
    ['with another team', edited(ours, { team: 'growth' })],
    ['with an adoption added', edited(ours, { adopts: { fingerprint: 'x', overwrite: true } })],
  ])('one %s is an outside write with no author, which review holds', (_, message) => {
    const found = declared({ row: decode(message) })
    expect(found).toMatchObject({ kind: 'live', outside: true, record: { author: null, team: null } })
    expect(isHeld(found, { record: revision }, true)).toBe(true)
  })

  test('an older key still proves it', () => {
    const rotated = { cluster: 'dev', keyring: new Keyring([OTHER_KEY, KEY]) }
    const record = {
      ...ours,
      value: Buffer.from(ours.value),
      headers: { patchbay: Buffer.from(ours.headers.patchbay) },
    }
    expect(registryDecoder(rotated)(record)).toMatchObject({ kind: 'record', signedBy: keyring.currentKeyId })
  })

  test("a copied tombstone is an outside one, and a release's still deletes nothing", () => {
    const copied = (kind) => decode(tombstoneMessage('t', { cluster: 'prod', keyring }, 'a', { ...order, order: kind }))
    expect(['delete', 'release'].map(copied)).toMatchObject([
      { order: 'delete', outside: true },
      { order: 'release', outside: true },
    ])
  })

  test("a made-up header of a restore cannot borrow the claim's revision", () => {
    const restored = {
      value: ours.value,
      headers: { patchbay: restoredHeader(signer, 'a', ours.value, { revision: 'r1' }) },
    }
    const held = (message) => isHeld(declared({ row: decode(message) }), { record: revision }, true)
    expect([held(restored), held(edited(restored, { signature: undefined }))]).toEqual([false, true])
  })

  describe('a signed record that is produced again', () => {
    const first = recordMessage('t', signer, 'a', { ...revision, sequence: nextSequence({}) })
    const sequence = nextSequence({ row: decode(first, 7) })
    const claim = { team: 'growth', record: { ...revision, revision: 'r2', sequence }, offset: 8, spentOrders: [] }

    test('is an outside write after a newer revision, also once it is applied', () => {
      const found = declared({ row: decode(first, 9), claim })
      expect(found).toMatchObject({ outside: true, record: { author: null, team: 'growth' } })
      expect(isHeld(found, claim, true)).toBe(true)
      expect(declared({ row: decode(first, 9), claim: { ...claim, record: found.record } })).toEqual(found)
    })

    test('is an outside write after a deletion', () => {
      expect(declared({ row: decode(first, 9), removed: { ...order, sequence } }).outside).toBe(true)
    })

    test('is an outside tombstone after the name was used again', () => {
      const row = decode(tombstoneMessage('t', signer, 'a', { ...order, sequence: 2 }), 9)
      expect(declared({ row, claim }).order).toMatchObject({ outside: true })
    })

    test('is not mistaken where the claim was only read before the newer record', () => {
      expect(declared({ row: decode(first, 7), claim }).outside).toBe(false)
    })

    test('is not mistaken where the order was only read before its tombstone', () => {
      expect(declared({ row: decode(first, 7), removed: { ...order, sequence, offset: 7 } }).outside).toBe(false)
    })

    test('is outranked by a save into a registry whose offsets began anew', () => {
      expect(nextSequence({ row: undefined, claim })).toBeGreaterThan(sequence)
    })
  })

  test('the migration signs nothing that lies behind a signed record', () => {
    const rows = [{ offset: 3, due: 'late' }, { offset: 2, signed: true }, { offset: 1 }, { offset: 0, due: 'early' }]
    expect(dueRows(rows).map(({ due }) => due)).toEqual(['early'])
  })
})
