import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { loadState, lockDataDir } from './data-dir'

function folder() {
  const dir = mkdtempSync(join(tmpdir(), 'patchbay-data-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  return dir
}

test('each folder gets its own key and tokens, and keeps them from other users', () => {
  const dir = folder()
  const [{ credentials }, other] = [loadState(dir), loadState(folder()).credentials]
  expect(loadState(dir).credentials).toEqual(credentials)
  expect(other.key).not.toBe(credentials.key)
  expect(other.tokens.admin).not.toBe(credentials.tokens.admin)
  expect(statSync(join(dir, 'state.json')).mode & 0o077).toBe(0)
})

test('a damaged state file is named, and never replaced by a new key', () => {
  const dir = folder()
  writeFileSync(join(dir, 'state.json'), '{"credentials"')
  expect(() => loadState(dir)).toThrow(/state\.json is damaged/)
  expect(readFileSync(join(dir, 'state.json'), 'utf8')).toBe('{"credentials"')
})

test("a dead demo's claim on the folder is taken over, and a live one's is not", () => {
  const dir = folder()
  writeFileSync(join(dir, 'demo.pid'), String(process.ppid))
  expect(() => lockDataDir(dir)).toThrow(/already running/)
  writeFileSync(join(dir, 'demo.pid'), String(spawnSync('true').pid))
  lockDataDir(dir)
  expect(readFileSync(join(dir, 'demo.pid'), 'utf8')).toBe(String(process.pid))
})

test('a file in the place of the folder is refused by name', () => {
  const file = join(folder(), 'file')
  writeFileSync(file, '')
  expect(() => lockDataDir(file)).toThrow(`Cannot keep the demo's data in ${file}`)
})

test('a folder from before the stand-ins keeps its ports, and gets the new ones', () => {
  const dir = folder()
  const examplePorts = { web: 3100, broker: 9192, controller: 9193, connect: 8183, identity: 4100, receiver: 4180 }
  writeFileSync(join(dir, 'state.json'), JSON.stringify({ ...loadState(dir), examplePorts }))
  expect(loadState(dir).examplePorts).toMatchObject({ ...examplePorts, prod: 8084, salesforce: 4091 })
})
