import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { cachedPrefix } from './cached-prefix'

/**
 * Installs conda-forge packages, such as `nodejs=24`, into the cache on first use. Their programs are in `bin` under the
 * folder that it returns.
 */
export const condaPrefix = (name: string, packages: string[]) =>
  cachedPrefix(`conda-${name}`, packages, (prefix) => install(prefix, packages))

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
