import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { brokenLinksOf, relativeLinksIn } from './doc-links'

const root = join(import.meta.dirname, '..')
const docs = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs/${file}`)

const others = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', 'e2e/interop/README.md', 'e2e/support/README.md']

test.each([...others, ...docs])('every relative link and anchor in %s resolves', (page) => {
  expect(brokenLinksOf(join(root, page))).toEqual([])
})

test('the README links to every page', () => {
  const linked = relativeLinksIn(readFileSync(join(root, 'README.md'), 'utf8'))
  expect(docs.filter((page) => !linked.includes(page))).toEqual([])
})

test('a missing file or heading is found, and code is passed over', () => {
  const folder = mkdtempSync(join(tmpdir(), 'doc-links-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'b.md'), '# A `record`, format 1\n## API\n## API\n```sh\n# comment\n```\n')
  const lines = [
    '# Top',
    '[a](#top) [`b`](b.md#a-record-format-1) [c](b.md#api-1) [d](https://example.com) `[e](code.md)`',
    '[f](#bottom) ![g](gone.png) [h](b.md#comment) [i](b.md#api-2)',
    '[j]: gone.md',
  ]
  writeFileSync(join(folder, 'a.md'), lines.join('\n'))

  expect(brokenLinksOf(join(folder, 'a.md'))).toEqual(['#bottom', 'gone.png', 'b.md#comment', 'b.md#api-2', 'gone.md'])
})
