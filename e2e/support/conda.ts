import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { cacheDir } from '@/lib/entry/demo/jars'

/**
 * Installs conda-forge packages, such as `nodejs=24`, into the cache on first use. Their programs are in `bin` under the
 * folder that it returns.
 *
 * A prefix cannot be moved, since its files hold its path. So each caller installs into a folder of its own, and the first
 * to finish links to it: a link that exists leads to a complete prefix, and a killed caller leaves no lock behind.
 */
export async function condaPrefix(name: string, packages: string[]) {
  const digest = createHash('sha256').update(JSON.stringify(packages)).digest('hex').slice(0, 12)
  const link = join(cacheDir(), `conda-${name}-${digest}`)
  if (existsSync(link)) return realpath(link)

  await mkdir(cacheDir(), { recursive: true })
  const own = await mkdtemp(`${link}-`)
  try {
    await install(join(own, 'env'), packages)
    await symlink(join(basename(own), 'env'), link)
  } catch (error) {
    await rm(own, { recursive: true, force: true })
    if (!existsSync(link)) throw error
  }
  return realpath(link)
}

async function install(prefix: string, packages: string[]) {
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge']
  await promisify(execFile)('micromamba', [...args, ...packages]).catch((error) => {
    throw new Error(
      error.code === 'ENOENT'
        ? `micromamba is needed to install ${packages.join(', ')} from conda-forge: put it on PATH ("brew install micromamba", or see mamba.readthedocs.io).`
        : `micromamba could not install ${packages.join(', ')}: ${error.stderr || error.message}`,
    )
  })
}
