import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { readBackup } from '@/lib/tools/backup/read-file'
import { unsealEntries } from '@/lib/tools/backup/unseal'
import { unseal } from './unseal'

const KEY = 'cGF0Y2hiYXktZm9ybWF0LTEtZml4dHVyZS1rZXktMDA='
const OTHER_KEY = Buffer.alloc(32).toString('base64')
const BACKUP = join(import.meta.dirname, '../../tools/backup/fixtures/format-1.backup')
let folder, printed, said

beforeEach(() => {
  ;[folder, printed, said] = [mkdtempSync(join(tmpdir(), 'patchbay-')), [], []]
  vi.spyOn(console, 'log').mockImplementation((line) => printed.push(line))
  vi.spyOn(console, 'error').mockImplementation((line) => said.push(line))
  vi.stubEnv('PATCHBAY_KEY', `${OTHER_KEY},${KEY}`)
})
afterEach(() => {
  vi.restoreAllMocks().unstubAllEnvs()
  process.exitCode = undefined
  rmSync(folder, { recursive: true })
})
const failures = () => said.filter((line) => line.startsWith('patchbay:'))

test('a backup in format 1 unseals, but for the record that was never readable', async () => {
  await unseal(BACKUP, {})
  const connectors = JSON.parse(printed[0])
  expect(connectors.map((c) => `${c.cluster}/${c.name} ${c.team} ${c.state} ${c.source}`)).toEqual([
    'dev/adopted null running registry',
    'dev/drifted payments running registry',
    'dev/failing payments running registry',
    'dev/orders payments running registry',
    'dev/paused payments paused registry',
    'dev/scripted null running outside',
    'prod/held null running held',
    'prod/ledger payments stopped registry',
    'prod/payouts payments running registry',
    'prod/retired payments running claim',
  ])
  expect([3, 5].map((at) => connectors[at].config['db.password'])).toEqual(['correct horse', 'battery staple'])
  expect(printed[0]).not.toContain('patchbay:sealed')
  expect([process.exitCode, failures()]).toEqual([1, [expect.stringContaining('dev/broken: The value is not JSON')]])
})

test('only the keys of the settings have to be right, and the files are private', async () => {
  const [config, out] = [join(folder, 'patchbay.yaml'), join(folder, 'out')]
  writeFileSync(config, `keys: ["${KEY}"]\nkafka: 7\nauth: { secret: "\${NOT_SET_ANYWHERE}" }`)
  vi.stubEnv('PATCHBAY_KEY', '')
  await unseal(BACKUP, { config, out })
  const read = (file) => JSON.parse(readFileSync(join(out, file), 'utf8'))
  expect(read('prod/ledger.json')).toEqual({ name: 'ledger', config: expect.any(Object), initial_state: 'STOPPED' })
  expect(readdirSync(join(out, 'prod.held'))).toEqual(['held.json'])
  expect(read('index.json').map(({ file }) => statSync(join(out, file)).mode & 0o777)).toEqual(Array(10).fill(0o600))
  await expect(unseal(BACKUP, { config, out })).rejects.toThrow('is not empty')
  await expect(unseal(BACKUP, { config, out: config })).rejects.toThrow('Cannot write to')
})

test('without its key, each sealed connector is named with the id of that key, and the others come out', async () => {
  vi.stubEnv('PATCHBAY_KEY', OTHER_KEY)
  await unseal(BACKUP, {})
  expect(failures()).toEqual(
    ['dev/broken', 'dev/orders', 'dev/scripted', 'prod/held'].map((id) => expect.stringMatching(`${id}: .*ae544758`)),
  )
  expect(JSON.parse(printed[0])).toHaveLength(7)
})

test.each([
  ['', 'pass --config FILE, or set PATCHBAY_KEY'],
  ['short', 'must be 32 bytes'],
])('the key "%s" is refused', async (key, message) => {
  vi.stubEnv('PATCHBAY_KEY', key)
  await expect(unseal(BACKUP, {})).rejects.toThrow(message)
})

test('an orphan comes out as it was last applied', async () => {
  const entries = []
  const { head } = await readBackup(BACKUP, (entry) => void (entry.key !== 'orders' && entries.push(entry)))
  const { connectors } = unsealEntries(head, entries, new Keyring([KEY]))
  expect(connectors.find(({ name }) => name === 'orders')).toMatchObject({
    source: 'claim',
    config: { 'db.password': 'correct horse' },
  })
})
