import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect, it } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { toRecord } from './entries'
import type { BackupRecord } from './format'
import { readBackup } from './read-file'
import { planRestore } from './restore-plan'
import { warningsFor } from './warnings'

const KEY = 'cGF0Y2hiYXktZm9ybWF0LTEtZml4dHVyZS1rZXktMDA='
const keyring = new Keyring([KEY])
const entries: BackupRecord[] = []
const file = fileURLToPath(new URL('fixtures/format-1.backup', import.meta.url))
const { head, sha256 } = await readBackup(file, (entry) => void entries.push(entry))

function warnings(clusters, key = KEY) {
  const settings = { keys: [key], kafka: { topicPrefix: 'new' }, clusters }
  return warningsFor(head, planRestore(head, entries, new Keyring([key])), settings as never)
}

it('opens a backup in format 1', () => {
  expect([sha256, entries.length]).toEqual(['11d2154ac5bf6c02e6b83650a396613fb04221291b37735331318ae193f8133a', 64])
  expect(head).toEqual({
    patchbay: 'backup',
    format: 1,
    at: 1798207898529,
    clusters: [
      { name: 'dev', review: false },
      { name: 'prod', review: true },
    ],
  })
  expect(JSON.stringify(entries)).not.toMatch(/correct horse|battery staple|open sesame/)
})

it('holds the very records that kcat read from the topics', () => {
  for (const entry of entries) {
    const topic = entry.topic === 'registry' ? `${entry.cluster}.connectors` : entry.topic
    const dump = readFileSync(
      new URL(`../../adapters/records/fixtures/format-1/${topic}.jsonl`, import.meta.url),
      'utf8',
    )
    const { offset, timestamp, key, value, headers } = toRecord(entry, keyring)
    const texts = Object.fromEntries(Object.entries(headers).map(([name, bytes]) => [name, String(bytes)]))
    const line = JSON.stringify({ offset, timestamp, key, value: value && String(value), headers: texts })
    expect(dump.split('\n')).toContain(line)
  }
})

it('is restored with its one open deletion, and its outside writes still held', () => {
  const { stages, names, ...lists } = planRestore(head, entries, keyring)
  expect(stages.map((stage) => stage.length)).toEqual([10, 10, 8, 4])
  expect(lists).toEqual({ deletions: ['dev/deleting'], held: ['prod/retired', 'prod/held'], orphans: [] })
})

it('warns of settings that do not fit it', () => {
  const clusters = { dev: { review: false }, prod: { review: true } }
  expect(warnings(clusters)).toEqual([])
  expect(warnings(clusters, Buffer.alloc(32).toString('base64'))).toEqual([expect.stringContaining('ae544758')])
  expect(warnings({ ...clusters, prod: { review: false } })).toEqual([expect.stringContaining('prod/retired')])
  expect(warnings({ dev: clusters.dev, live: clusters.prod })).toEqual([
    expect.stringContaining('no cluster prod. Its registry goes to new.prod.connectors'),
    'The backup has no cluster live.',
  ])
})
