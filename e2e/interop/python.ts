import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { cachedPrefix } from '@/e2e/support/cached-prefix'

const run = promisify(execFile)
const PYTHON = 'bin/python'

/** The interpreter of a virtual environment in the cache that has these packages, installed on first use. */
export async function pythonWith(name: string, packages: string[]) {
  const folder = await cachedPrefix(`venv-${name}`, packages, async (prefix) => {
    console.log(`Installing ${packages.join(', ')} into ${prefix} (first run only)`)
    await run('python3', ['-m', 'venv', prefix])
    await run(join(prefix, PYTHON), ['-m', 'pip', 'install', '--quiet', ...packages])
  })
  return join(folder, PYTHON)
}
