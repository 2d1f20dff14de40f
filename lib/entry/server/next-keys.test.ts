import fs from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { supplyNextKeys } from './next-keys'

const { loadManifest } = createRequire(import.meta.url)('next/dist/server/load-manifest.external')
const [readFileSync, readFile] = [fs.readFileSync, fs.promises.readFile]

afterEach(() => {
  fs.readFileSync = readFileSync
  fs.promises.readFile = readFile
  vi.unstubAllEnvs()
})

const web = join(import.meta.dirname, 'no-such-install')
const previewFile = join(web, '.next/server/preview-props.json')

async function keysOfAStart() {
  vi.stubEnv('NEXT_SERVER_ACTIONS_ENCRYPTION_KEY', undefined)
  supplyNextKeys(web)
  const preview = loadManifest(previewFile, false)
  expect(JSON.parse(await fs.promises.readFile(previewFile, 'utf8'))).toEqual(preview)
  return [...Object.values(preview), process.env.NEXT_SERVER_ACTIONS_ENCRYPTION_KEY]
}

test("each start gives Next's loader four keys of its own, and writes nothing", async () => {
  const keys = [...(await keysOfAStart()), ...(await keysOfAStart())]
  expect(new Set(keys).size).toBe(8)
  for (const key of keys) expect(key).toMatch(/^\S{32,}$/)
  expect(fs.existsSync(web)).toBe(false)
})

test('other files are read as ever', async () => {
  supplyNextKeys(web)
  expect(fs.readFileSync(import.meta.filename, 'utf8')).toContain('read as ever')
  await expect(fs.promises.readFile(join(web, 'other.json'))).rejects.toMatchObject({ code: 'ENOENT' })
})
