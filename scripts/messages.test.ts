import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const root = join(import.meta.dirname, '..')
const COMMENT = /^\s*(\/\/|\/?\*)/
const PAGE = /\bdocs\/|[\w-]\.md\b/
/** The settings' descriptions are shown only in the generated reference, where their links resolve. */
const REFERENCE_LINK = /\]\([\w-]+\.md[^)]*\)/g

function citations(file: string): string[] {
  const source = readFileSync(join(root, file), 'utf8')
  const shown = file.startsWith('lib/adapters/settings/') ? source.replace(REFERENCE_LINK, '') : source
  return shown.split('\n').flatMap((line) => (PAGE.test(line) && !COMMENT.test(line) ? `${file}: ${line.trim()}` : []))
}

test('no message cites a page of the manual, which the package and the image do not hold', () => {
  const files = ['app', 'components', 'lib', 'prisma-free-state']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${String(file)}`),
    )
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))

  expect(files).toContain('lib/tools/doctor/settings.ts')
  expect(files.flatMap(citations)).toEqual([])
})
