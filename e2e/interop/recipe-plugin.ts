import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { link, readdir, readFile } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { cachedFolder } from '@/lib/entry/demo/cache'

const SCRIPT = resolve('deploy/connect-camel/add-management.sh')

/** A copy of a stock plugin's folder in the cache, as the Connect image's own script leaves it. */
export async function withManagement(stock: string) {
  const digest = createHash('sha256').update(await readFile(SCRIPT))
  return cachedFolder(`${basename(stock)}-recipe-${digest.digest('hex').slice(0, 12)}`, async (cwd) => {
    for (const file of await readdir(stock)) await link(join(stock, file), join(cwd, file))
    await promisify(execFile)('bash', [SCRIPT, cwd], { cwd })
    return cwd
  })
}
