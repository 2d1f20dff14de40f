import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { afterEach, beforeEach, expect, it } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { toBackupRecord, toRecord } from './entries'
import { BackupWriter } from './file-writer'
import type { BackupRecord } from './format'
import { readBackup } from './read-file'

const keyring = new Keyring([Buffer.alloc(32, 1).toString('base64')])
const record = (value, headers = {}) => ({ partition: 0, key: 'a', offset: 3, timestamp: 4, value, headers })
const event = (text) => toBackupRecord({ topic: 'history' }, record(Buffer.from(text)), keyring)

let dir, file
beforeEach(() => void (file = join((dir = mkdtempSync(join(tmpdir(), 'patchbay-backup-'))), 'file')))
afterEach(() => rmSync(dir, { recursive: true }))

function write(entries, replace = false) {
  const draft = new BackupWriter(file, {
    patchbay: 'backup',
    format: 1,
    at: 5,
    clusters: [{ name: 'dev', review: false }],
  })
  try {
    for (const entry of entries) draft.add(entry)
    draft.finish({ replace })
  } finally {
    draft.discard()
  }
}

async function read() {
  const entries: BackupRecord[] = []
  await readBackup(file, (entry) => void entries.push(entry))
  return entries
}

it('gives back any bytes, across several chunks', async () => {
  const records = [
    record(Buffer.from([0xff, 0x0a, 0]), { odd: Buffer.from([0xc0]), none: null }),
    record(Buffer.from('\uFEFF\u2028\r\n')),
    record(Buffer.alloc(0)),
    record(null),
    ...Array.from({ length: 3 }, () => record(Buffer.from('é'.repeat(600_000)))),
  ]
  write(records.map((each) => toBackupRecord({ topic: 'history' }, each, keyring)))
  const hex = ({ value, ...rest }) => ({ ...rest, value: value && value.toString('hex') })
  expect((await read()).map((entry) => hex(toRecord(entry, keyring)))).toEqual(records.map(hex))
})

it.each(['{"db.password": "hunter2"}', '{"db.password": "hunter2'])('seals the registry value %s whole', (text) => {
  const original = record(Buffer.from(text), { token: Buffer.from('hunter2') })
  const entry = toBackupRecord({ topic: 'registry', cluster: 'dev' }, original, keyring)
  expect(entry.content).toMatch(/^patchbay:sealed:1:\w{8}:[\w-]+$/)
  expect(toRecord(entry, keyring)).toEqual(original)
})

it('replaces a file only when told to, and leaves no draft behind', async () => {
  write([event('first')])
  expect(() => write([event('second')])).toThrow('already exists')
  expect(await read()).toEqual([event('first')])
  write([event('third')], true)
  expect(await read()).toEqual([event('third')])
  expect(readdirSync(dir)).toEqual(['file'])
})

it.each([
  ['an altered record', (text) => text.replace('first', 'worst'), 'checksum does not match'],
  ['an altered head', (text) => text.replace('false', 'true'), 'checksum does not match'],
  ['a missing record', (text) => text.replace(/.*first.*\n/, ''), 'checksum does not match'],
  ['a missing foot', (text) => text.replace(/.*sha256.*\n/, ''), 'ends before its checksum'],
  ['a second backup after the first', (text) => text + text, 'goes on after its checksum'],
  ['a line that is no record', (text) => text.replace('"offset"', '"other"'), 'line 2 is no record'],
  ['a newer format', (text) => text.replace('"format":1', '"format":2'), 'needs a newer Patchbay'],
  ['another kind of file', () => 'hello\n', 'does not begin as a backup does'],
])('refuses %s', async (_title, alter, message) => {
  write([event('first'), event('second')])
  writeFileSync(file, gzipSync(alter(gunzipSync(readFileSync(file)).toString())))
  await expect(read()).rejects.toThrow(message)
})

it('says in words why it cannot write, and names no draft', () => {
  const astray = join(file, 'backup')
  expect(() => new BackupWriter(astray, { patchbay: 'backup', format: 1, at: 5, clusters: [] })).toThrow(
    `Cannot write ${astray}: no such file or directory.`,
  )
})

it('refuses a file that is missing, or cut off at any byte', async () => {
  await expect(read()).rejects.toMatchObject({ code: 'file' })
  write([event('first')])
  const whole = readFileSync(file)
  for (let length = 0; length < whole.length; length++) {
    writeFileSync(file, whole.subarray(0, length))
    await expect(read()).rejects.toMatchObject({ code: 'damaged' })
  }
})
