import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

export const cacheDir = (): string =>
  resolve(process.env.PATCHBAY_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'patchbay'))

/**
 * The folder `name` in the cache. On first use, `build` makes it under a scratch folder, and returns where. It then
 * appears by a rename, so one that exists is complete, and of two processes that build it the first one wins.
 */
export async function cachedFolder(name: string, build: (scratch: string) => Promise<string>): Promise<string> {
  const folder = join(cacheDir(), name)
  if (existsSync(folder)) return folder

  await mkdir(cacheDir(), { recursive: true })
  const scratch = await mkdtemp(join(cacheDir(), 'partial-'))
  try {
    await rename(await build(scratch), folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error
    })
    return folder
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}
