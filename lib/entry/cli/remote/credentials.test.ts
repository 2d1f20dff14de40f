import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { loginsFile, resolveCredentials, writeLogins } from './credentials'

const [DEV, PROD, OLD] = ['https://dev.example.com', 'https://prod.example.com', 'https://old.example.com']
const login = (token, expires = '2999-01-01T00:00:00.000Z') => ({ token, name: 'engineer', expires })
let folder

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'patchbay-'))
  vi.stubEnv('XDG_CONFIG_HOME', folder).stubEnv('PATCHBAY_URL', '').stubEnv('PATCHBAY_TOKEN', '')
  const servers = { [DEV]: login('d'), [PROD]: login('p'), [OLD]: login('o', '2020-01-01T00:00:00.000Z') }
  await writeLogins({ current: DEV, servers })
})
afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(folder, { recursive: true })
})

test('the flag comes before the environment, and that before the last login', async () => {
  expect(await resolveCredentials()).toEqual({ url: DEV, token: 'd' })
  vi.stubEnv('PATCHBAY_URL', `${PROD}/`)
  expect(await resolveCredentials()).toEqual({ url: PROD, token: 'p' })
  vi.stubEnv('PATCHBAY_TOKEN', 'given\n')
  expect(await resolveCredentials({ url: DEV })).toEqual({ url: DEV, token: 'given' })
})

test.each(['http://dev.example.com', `${DEV}:8443`, `${DEV}.example.org`])('no stored token goes to %s', (url) =>
  expect(resolveCredentials({ url })).rejects.toMatchObject({ code: 'no-token' }),
)

test('a token from the environment does not go to the server of the last login', async () => {
  vi.stubEnv('PATCHBAY_TOKEN', 'given')
  await expect(resolveCredentials()).rejects.toMatchObject({ code: 'no-server' })
})

test('an expired login, a bad address and a damaged file each name their cure', async () => {
  await expect(resolveCredentials({ url: OLD })).rejects.toThrow(/expired at 2020-01-01.*patchbay login https:\/\/old/)
  await expect(resolveCredentials({ url: 'localhost:3000' })).rejects.toThrow('must begin with http')
  writeFileSync(loginsFile(), '{')
  await expect(resolveCredentials()).rejects.toThrow('is damaged. Delete it')
})

test('only its owner can read the file', () => expect(statSync(loginsFile()).mode & 0o777).toBe(0o600))
