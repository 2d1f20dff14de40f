import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { readToken } from './credential-files'
import { loadKafka } from './load'

const dir = mkdtempSync(join(tmpdir(), 'patchbay-encoding-'))
afterAll(() => rmSync(dir, { recursive: true }))
function saved(text: string, encoding: BufferEncoding) {
  const file = join(dir, encoding)
  writeFileSync(file, text, encoding)
  return file
}
const SETTINGS = 'kafka:\n  brokers: ["127.0.0.1:9092"]\n  sasl: {mechanism: plain, username: a, password: pässwörd}'

test.each(['utf8', 'utf16le'] as const)('settings and tokens are read from %s with a byte-order mark', (encoding) => {
  expect(loadKafka(saved(`\uFEFF${SETTINGS}`, encoding)).sasl).toMatchObject({ password: 'pässwörd' })
  expect(readToken(saved('\uFEFFtoken\r\n', encoding))).toBe('token')
})

test('Latin-1 is refused with the cure, and does not become another password', () => {
  expect(() => loadKafka(saved(SETTINGS, 'latin1'))).toThrow(/line 3: .*Save the file as UTF-8/)
  expect(() => readToken(saved('töken', 'latin1'))).toThrow(/save it as UTF-8/)
})
