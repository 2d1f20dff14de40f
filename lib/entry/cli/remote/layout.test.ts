import { expect, test } from 'vitest'
import { escapeUnsafe, printable } from '@/lib/base/text'
import { EXPORT_FORMATS } from '@/lib/domain/formats/export-formats'
import { readConnectors } from '@/lib/domain/formats/read'
import { exportFiles } from './export-files'
import { changeLines, table } from './layout'

const HOSTILE = 'a\u001b[2J\u009b\u007f\r\n\t\u202eb'

test('text is shown on one line, with nothing that a terminal obeys', () => {
  expect(printable(`${HOSTILE} é 日本`)).toBe('a\\u001b[2J\\u009b\\u007f\\r\\n\\t\\u202eb é 日本')
})

test('a table aligns its columns, and one long cell does not widen the rest', () => {
  const long = 'x'.repeat(100)
  expect(
    table([
      ['NAME', 'TEAM'],
      ['a\nb c', null],
      [long, 'growth'],
    ]),
  ).toEqual(['NAME    TEAM', 'a\\nb c  -', `${long}  growth`])
})

test('a diff shows a changed secret, an empty value and a space at an end', () => {
  const changes = [
    { key: 'password', before: '[hidden]', after: '[hidden]' },
    { key: 'prefix', before: null, after: '' },
    { key: 'topics', before: 'a ', after: null },
  ]
  expect(changeLines(changes)).toEqual([
    '- password: [hidden]',
    '+ password: [hidden] (another secret)',
    '+ prefix: ""',
    '- topics: "a "',
  ])
})

test.each(EXPORT_FORMATS)('a %s export reads back the same once it is made safe for a terminal', (format) => {
  const config = { 'connector.class': 'C', [`key${HOSTILE}`]: `\\${HOSTILE}` }
  const [bytes] = exportFiles([{ name: 'a', cluster: 'dev', state: 'running', config }], format).values()
  const safe = escapeUnsafe(new TextDecoder().decode(bytes))
  expect(safe.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
  expect(readConnectors(safe).connectors[0]!.config).toEqual(config)
})

test('exported files stay in their folder, and never share a name', () => {
  const connectors = ['a', 'A', 'a b', 'a_b', '../up'].map((name) => ({
    name,
    cluster: 'dev',
    state: 'running' as const,
    config: {},
  }))
  expect([...exportFiles(connectors, 'json').keys()]).toEqual([
    'a.json',
    'A~2.json',
    'a_b.json',
    'a_b~2.json',
    '_._up.json',
  ])
})
