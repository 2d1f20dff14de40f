import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { cacheDir } from '@/lib/entry/demo/cache'

/**
 * A folder in the cache with these packages, which `install` fills on first use.
 *
 * A prefix cannot be moved, since its files hold its path. So each caller installs into a folder of its own, and the first
 * to finish links to it: a link that exists leads to a complete prefix, and a killed caller leaves no lock behind.
 */
export async function cachedPrefix(name: string, packages: string[], install: (prefix: string) => Promise<unknown>) {
  const digest = createHash('sha256').update(JSON.stringify(packages)).digest('hex').slice(0, 12)
  const link = join(cacheDir(), `${name}-${digest}`)
  if (existsSync(link)) return realpath(link)

  await mkdir(cacheDir(), { recursive: true })
  const own = await mkdtemp(`${link}-`)
  try {
    await install(join(own, 'env'))
    await symlink(join(basename(own), 'env'), link)
  } catch (error) {
    await rm(own, { recursive: true, force: true })
    if (!existsSync(link)) throw error
  }
  return realpath(link)
}
