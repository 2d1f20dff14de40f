import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { cacheDir } from '@/lib/entry/demo/jars'

const run = promisify(execFile)

/** The interpreter of a virtual environment in the cache that has these packages, installed on first use. */
export async function pythonWith(name: string, packages: string[]) {
  const digest = createHash('sha256').update(packages.join()).digest('hex').slice(0, 12)
  const folder = join(cacheDir(), `${name}-${digest}`)
  // A virtual environment cannot be renamed, so a file marks it as complete.
  const [python, complete] = [join(folder, 'bin/python'), join(folder, 'complete')]
  if (existsSync(complete)) return python

  console.log(`Installing ${packages.join(', ')} into ${folder} (first run only)`)
  await rm(folder, { recursive: true, force: true })
  await run('python3', ['-m', 'venv', folder])
  await run(python, ['-m', 'pip', 'install', '--quiet', ...packages])
  await writeFile(complete, '')
  return python
}
