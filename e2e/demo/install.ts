import { execFileSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect } from '@playwright/test'

export const CHECKOUT = resolve(import.meta.dirname, '../..')

const npm = (cwd: string, ...args: string[]) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' })

/** Packs the checkout, and installs the tarball into `dir` with no help from a registry. */
export function installPackage(dir: string) {
  const builtAt = () => statSync(join(CHECKOUT, 'dist/cli.js')).mtimeMs
  const before = builtAt()
  const tarball = npm(CHECKOUT, 'pack', '--silent', '--pack-destination', dir).trim()
  expect(builtAt(), 'other tests run from this build, so packing must leave it alone').toBe(before)
  const prefix = join(dir, 'empty')
  npm(dir, 'install', '--prefix', prefix, '--cache', join(dir, 'cache'), '--offline', '--no-audit', join(dir, tarball))
  return {
    bin: join(prefix, 'node_modules/.bin/patchbay'),
    home: join(prefix, 'node_modules/patchbay'),
    installedAt: Date.now(),
  }
}

export const filesChangedSince = (dir: string, time: number) =>
  readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((file) => statSync(join(dir, file)).mtimeMs > time)
