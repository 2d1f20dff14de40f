import { fileURLToPath } from 'node:url'
import { expect, it } from 'vitest'
import { declare, isHeld } from '@/lib/adapters/records/declared'
import { Keyring } from '@/lib/adapters/records/keyring'
import { recordMessage, registryDecoder } from '@/lib/adapters/records/registry'
import { isSealed } from '@/lib/domain/secrets/secrets'
import { toBackupRecord, toRecord, toRegistryRecord } from './entries'
import type { BackupRecord } from './format'
import { OutsideWrites } from './outside-writes'
import { readBackup } from './read-file'

const keyring = new Keyring(['cGF0Y2hiYXktZm9ybWF0LTEtZml4dHVyZS1rZXktMDA='])
const signer = { cluster: 'dev', keyring }
const decodeRegistry = registryDecoder(signer)
const connectorKey = { cluster: 'dev', name: 'a' }
const logged = (value, headers = {}, key = 'a') => ({
  partition: 0,
  key,
  offset: 3,
  timestamp: 4,
  value: value === null ? null : Buffer.from(value),
  headers: Object.fromEntries(Object.entries<string>(headers).map(([name, text]) => [name, Buffer.from(text)])),
})
const declared = (record, at = connectorKey) =>
  declare(at, { row: registryDecoder({ ...at, keyring })(record), removed: undefined, claim: undefined }, keyring)
const sealedKeys = (record) =>
  Object.entries<string>(JSON.parse(record.value)).flatMap(([key, value]) => (isSealed(value) ? [key] : []))

const config = { name: 'a', topics: 't', period: '1', pin: 'swordfish', 'db.password': 'hunter2' }
const outside = logged(JSON.stringify({ name: 'a', config: { ...config, period: 1 } }), { origin: 'a script' })
const { revision } = decodeRegistry(outside) as { revision: string }
const stands = { team: null, state: 'running', stateRevision: 'none' }
const copy = { ...stands, revision, author: null, config: keyring.sealConfig(connectorKey, config, new Set(['pin'])) }
const claim = { ...stands, format: 1, phase: 'applied', kafkaClusterId: 'k', record: copy }
const claimEntry = (value) =>
  toBackupRecord({ topic: 'status' }, logged(JSON.stringify(value), {}, 'claim/dev/a'), keyring)

function restored(record, entries: BackupRecord[] = []) {
  const writes = new OutsideWrites(keyring)
  for (const entry of entries) writes.learnFrom(entry)
  return writes.sealed('dev', record)
}

it('seals the keys that the worker sealed and those that look secret, and declares what it did before', () => {
  const record = restored(outside, [claimEntry(claim)])
  expect(sealedKeys(record)).toEqual(['pin', 'db.password'])
  expect(record).toMatchObject({ timestamp: 4, headers: outside.headers })
  expect(declared(record)).toMatchObject({ kind: 'live', outside: true, config, record: { revision, author: null } })
  expect([claim, undefined].map((each) => isHeld(declared(record), each as never, true))).toEqual([false, true])
  expect(restored(record, [claimEntry(claim)])).toBe(record)
})

it('seals all but the structural keys of a revision that no worker has seen', () => {
  const record = restored(outside, [claimEntry({ ...claim, record: { ...copy, revision: 'older' } })])
  expect(sealedKeys(record)).toEqual(['period', 'pin', 'db.password'])
})

it('gives a value that is edited under the restored header a revision of its own', () => {
  const edited = { ...restored(outside), value: Buffer.from('{"period":"2"}') }
  expect(isHeld(declared(edited), claim as never, true)).toBe(true)
})

it('keeps a config readable that sealing takes over the limit for a value', () => {
  const large = logged(JSON.stringify({ 'db.password': 'x'.repeat(250_000) }))
  expect([declared(large).kind, declared(restored(large)).kind]).toEqual(['live', 'live'])
})

it('seals an unreadable record whole, once, and keeps its revision and reason', () => {
  const broken = logged('{"db.password": "hunter2')
  const record = restored(broken)
  expect(keyring.openNote(connectorKey, String(record.value))).toContain('hunter2')
  expect(decodeRegistry(record)).toEqual(decodeRegistry(broken))
  expect(restored(record)).toBe(record)
})

it.each([
  '{"name":"a","config":{"connector.class":"X"},"credentials":{"password":"hunter2"}}',
  '{"connector.class":"X","password":"hunter2","password":""}',
])('leaves out what the reading of %s ignores', (value) => {
  const record = restored(logged(value))
  expect(String(record.value)).not.toContain('hunter2')
  expect(declared(record)).toEqual(declared(logged(value)))
  expect(restored(record)).toBe(record)
})

it('leaves alone what holds no literal secret', () => {
  const { value, headers } = recordMessage('', signer, 'a', { ...copy, author: 'ada' } as never)
  const reference = logged('{"topics": "t", "db.password": "${file:/s:pw}"}')
  for (const record of [logged(value, headers), logged(null), logged('?', { patchbay: '{"format":2}' }), reference])
    expect(restored(record)).toBe(record)
})

it('restores a backup in format 1 with no literal secret, and its held write open to review', async () => {
  const writes = new OutsideWrites(keyring)
  const entries: BackupRecord[] = []
  await readBackup(fileURLToPath(new URL('fixtures/format-1.backup', import.meta.url)), (entry) => {
    writes.learnFrom(entry)
    if (entry.topic === 'registry') entries.push(entry)
  })
  const secret = /correct horse|battery staple|open sesame/
  expect(entries.map((entry) => String(toRecord(entry, keyring).value)).join()).toMatch(secret)
  for (const entry of entries) {
    const [before, at] = [toRegistryRecord(entry, keyring), { cluster: entry.cluster!, name: entry.key }]
    const after = writes.sealed(at.cluster, before)
    expect(String(after.value)).not.toMatch(secret)
    const [was, is] = [before, after].map((each) => declared(each, at))
    if (was!.kind === 'live') expect(is).toEqual({ ...was, record: { ...was!.record, config: expect.anything() } })
    else expect(is).toEqual(was)
    if (entry.key === 'held') expect(String(after.value)).toMatch(/period":"\d+"/)
  }
})
