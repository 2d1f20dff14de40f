import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'

/** A file, what it imports, and the rule that this breaks. */
const PLANTED = [
  ['lib/services/fine.ts', '@/lib/domain/policy/fine'],
  ['lib/domain/policy/fine.ts', '@/lib/domain/catalog/fine'],
  ['lib/domain/catalog/fine.ts', 'zod'],
  ['lib/base/time.ts', 'node:timers/promises'],
  ['prisma-free-state/kafkajs/fine.ts', 'kafkajs'],
  ['lib/base/up.ts', '@/lib/domain/catalog/fine', 'imports-of-lib/base'],
  ['lib/worker/peer.ts', '@/lib/services/fine', 'imports-of-lib/worker'],
  ['lib/domain/catalog/back.ts', '@/lib/domain/policy/fine', 'imports-of-lib/domain/catalog'],
  ['components/service.ts', '@/lib/services/fine', 'imports-of-components'],
  ['app/store.ts', '@/prisma-free-state/kafkajs/fine', 'imports-of-app'],
  ['prisma-free-state/domain.ts', '@/lib/base/time', 'imports-of-prisma-free-state'],
  ['lib/utils/new.ts', '@/lib/base/time', 'unlisted-module'],
  ['lib/services/a.ts', './b', 'circle'],
  ['lib/services/b.ts', './a'],
  ['prisma-free-state/table/client.ts', 'kafkajs', 'kafkajs'],
  ['lib/domain/access/page.ts', 'next/server', 'web-framework'],
  ['lib/domain/access/session.ts', 'next-auth/jwt', 'sign-in-framework'],
  ['lib/domain/formats/file.ts', 'node:fs', 'node-in-browser'],
  ['components/wait.ts', '@/lib/base/time', 'node-in-browser'],
]

test('the import check finds a violation of each kind, though only types are imported', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'patchbay-imports-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const file of ['.dependency-cruiser.js', 'package.json', 'tsconfig.json']) cpSync(file, join(cwd, file))
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'))
  for (const [file, imported] of PLANTED) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true })
    writeFileSync(join(cwd, file), `import type { A } from '${imported}'\nexport type B = A\n`)
  }
  writeFileSync(join(cwd, 'proxy.ts'), '')

  const { status, stdout } = spawnSync('npm', ['run', 'lint:imports'], { cwd, encoding: 'utf8' })
  const found = [...stdout.matchAll(/error (\S+): (\S+)/g)].map(([, rule, file]) => `${file} ${rule}`)
  expect(found.sort()).toEqual(PLANTED.flatMap(([file, , rule]) => (rule ? `${file} ${rule}` : [])).sort())
  expect(status).not.toBe(0)
})
