import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { link, mkdtemp, readdir, readFile, rename, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { cacheDir } from '@/lib/entry/demo/jars'

const SCRIPT = resolve('deploy/connect-camel/add-management.sh')

/** A copy of a stock plugin's folder in the cache, as the Connect image's own script leaves it. */
export async function withManagement(stock: string) {
  const digest = createHash('sha256').update(await readFile(SCRIPT))
  const folder = `${stock}-recipe-${digest.digest('hex').slice(0, 12)}`
  if (existsSync(folder)) return folder

  const cwd = await mkdtemp(join(cacheDir(), 'partial-'))
  try {
    for (const file of await readdir(stock)) await link(join(stock, file), join(cwd, file))
    await promisify(execFile)('bash', [SCRIPT, cwd], { cwd })
    await rename(cwd, folder)
    return folder
  } finally {
    await rm(cwd, { recursive: true, force: true })
  }
}
