import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'

/** Runs the script on a `PATH` that has only these stand-ins, each of which notes its call and runs its line. */
function install(programs) {
  const dir = mkdtempSync(join(tmpdir(), 'patchbay-tools-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  symlinkSync('/bin/bash', join(dir, 'bash'))
  writeFileSync(join(dir, 'calls'), '')
  for (const [name, line] of Object.entries({ initdb: '', id: 'echo 0', ...programs }))
    writeFileSync(join(dir, name), `#!/bin/sh\necho ${name} "$@" >>${dir}/calls\n${line}\n`, { mode: 0o755 })
  const env = { PATH: dir, PATCHBAY_CACHE: '/cache' }
  const { status, stderr } = spawnSync('/bin/bash', [join(import.meta.dirname, 'install-test-tools.sh')], { env })
  const calls = readFileSync(join(dir, 'calls'), 'utf8').split('\n')
  return { status, stderr: String(stderr), calls: calls.filter((line) => line && line !== 'id -u') }
}

it('installs nothing where every tool is found', () => {
  expect(install({ 'apt-get': '', chromium: '', kcat: '', helm: '' })).toEqual({ status: 0, stderr: '', calls: [] })
})

it('installs only what is missing', () => {
  expect(install({ 'apt-get': '', micromamba: '', chromium: '' })).toMatchObject({
    status: 0,
    calls: [
      'apt-get update -qq',
      'apt-get install -y -qq --no-install-recommends kcat',
      'micromamba create -y -q -p /cache/helm -c conda-forge kubernetes-helm',
    ],
  })
})

it('prints one command for someone who may not install', () => {
  const { status, stderr } = install({ 'apt-get': '', id: 'echo 1000', sudo: 'exit 1', chromium: '', helm: '' })
  expect(status).toBe(1)
  expect(stderr).toContain('\n  sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends kcat\n')
})

it('prints one command where it knows no package manager', () => {
  expect(install({})).toMatchObject({ status: 1, stderr: expect.stringContaining('brew install chromium kcat helm') })
})
