import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { requireApartFrom, requirePlainFile } from './paths'

const dir = mkdtempSync(join(tmpdir(), 'patchbay-paths-'))
const at = (name) => join(dir, name)
writeFileSync(at('settings'), '')
writeFileSync(at('old'), '')
symlinkSync(at('settings'), at('link'))
execFileSync('mkfifo', [at('pipe')])
afterAll(() => rmSync(dir, { recursive: true }))

it('refuses a folder or a pipe, and takes a file or a free name', () => {
  expect(() => requirePlainFile(dir)).toThrow('is a folder')
  expect(() => requirePlainFile(at('pipe'))).toThrow('is a pipe or a device')
  for (const name of ['old', 'link', 'new']) expect(() => requirePlainFile(at(name))).not.toThrow()
})

it('refuses to put a backup over the settings, under any of their names', () => {
  for (const name of ['settings', 'link'])
    expect(() => requireApartFrom(at(name), at('settings'))).toThrow('is the settings file')
  for (const name of ['old', 'new']) expect(() => requireApartFrom(at('settings'), at(name))).not.toThrow()
})
