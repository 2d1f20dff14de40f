import { hash, randomBytes } from 'node:crypto'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { challengeFor } from '@/lib/adapters/oidc/pkce'
import { settingsSchema } from '@/lib/adapters/settings/schema'
import { loginQuerySchema } from '@/lib/contract/login-request'
import { bearerOf, callerFor } from '@/lib/services/sessions/callers'
import { exchangeCode, issueCode } from '@/lib/services/sessions/personal-tokens'
import { MemoryTopic } from '@/lib/services/sessions/test-support'
import { makeServiceToken } from './service-tokens'

const newKey = () => randomBytes(32).toString('base64')
const KEY = newKey()
const settingsWith = (serviceTokens = [], more = {}) =>
  settingsSchema.parse({
    url: 'https://patchbay.example.com',
    keys: [KEY],
    kafka: { brokers: ['127.0.0.1:9092'] },
    clusters: { dev: { url: 'http://127.0.0.1:8083' } },
    auth: { oidc: { issuer: 'http://127.0.0.1:4000', clientId: 'a', clientSecret: 'b' }, serviceTokens },
    teams: { payments: { groups: ['pay'] } },
    ...more,
  })
const settings = settingsWith()
const identity = { id: 'user:1', name: 'engineer', groups: ['pay'] }
const endsAt = Date.parse('2030-01-01T08:00:00Z')
const verifier = 'v'.repeat(43)
let sessions, browser
const newCode = () => issueCode(settings, browser, challengeFor(verifier))
const exchange = (code, given = verifier) => exchangeCode(settings, sessions, code, given)
const newToken = async () => (await exchange(await newCode())).token
const bearer = (settings, token) => bearerOf(settings, () => sessions, token)
const callerForToken = async (settings, token) => (await bearer(settings, token)).caller
const refusal = (text) => ({ code: 'unauthenticated', message: expect.stringContaining(text) })

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2030-01-01T00:00:00Z') })
  sessions = new MemoryTopic().replica(settings).sessions
  const userinfo = { sub: '1', name: 'engineer', groups: ['pay'] }
  browser = await sessions.start({ idToken: {}, userinfo, refreshToken: 'r' })
})
afterEach(() => void vi.useRealTimers())

test('a personal token is the caller of its session, and ends with it', async () => {
  const token = await newToken()
  expect(await bearer(settings, token)).toMatchObject({ caller: callerFor(settings, identity), endsAt })
  for (const now of [endsAt, Date.parse('2031-01-01')]) {
    vi.setSystemTime(now)
    await expect(callerForToken(settings, token)).rejects.toMatchObject(
      refusal('expired at 2030-01-01T08:00:00.000Z. Run "patchbay login https://patchbay.example.com"'),
    )
  }
})

test('a personal token outlives a new key, but not the loss of its own, and fits no other server', async () => {
  const token = await newToken()
  expect((await callerForToken(settingsWith([], { keys: [newKey(), KEY] }), token)).teams).toEqual(['payments'])
  for (const other of [{ keys: [newKey()] }, { url: 'https://other.example.com' }])
    await expect(callerForToken(settingsWith([], other), token)).rejects.toMatchObject(refusal('not from this server'))
})

test('a code needs its verifier, and lasts five minutes', async () => {
  const code = await newCode()
  await expect(exchange(code, 'w'.repeat(43))).rejects.toThrow('another login')
  await expect(exchange(code.slice(0, -9))).rejects.toThrow('incomplete')
  vi.setSystemTime(Date.now() + 5 * 60_000)
  await expect(exchange(code)).rejects.toThrow('has expired')
})

test('a code works once, also after its token has ended, and not after a sign-out', async () => {
  const [code, unused] = [await newCode(), await newCode()]
  const { token } = await exchange(code)
  await expect(exchange(code)).rejects.toThrow('has been used')
  await sessions.end((await bearer(settings, token)).credential)
  await expect(bearer(settings, token)).rejects.toMatchObject(refusal('has ended'))
  await newToken()
  await expect(exchange(code)).rejects.toThrow('has been used')
  await sessions.end(browser)
  await expect(exchange(unused)).rejects.toThrow('session that confirmed the login has ended')
})

test('a code is no token, and a token no code', async () => {
  await expect(callerForToken(settings, `pbu_${await newCode()}`)).rejects.toMatchObject({ code: 'unauthenticated' })
  await expect(exchange((await newToken()).slice(4))).rejects.toThrow('incomplete')
})

test.each(['80', '65536', '1@example.com', '5000/x'])('the login page does not take %s for a port', (port) => {
  expect(loginQuerySchema.safeParse({ challenge: challengeFor(verifier), port }).success).toBe(false)
})

test('a service token works until it expires, and then says when that was', async () => {
  const { token, entry } = makeServiceToken('ci', ['pay'], '90d')
  expect(await callerForToken(settingsWith([entry]), token)).toMatchObject({ id: 'token:ci', teams: ['payments'] })
  vi.setSystemTime(Date.parse('2030-04-01T00:00:00Z'))
  await expect(callerForToken(settingsWith([entry]), token)).rejects.toMatchObject(
    refusal('"ci" expired at 2030-04-01T00:00:00.000Z. Make a new one'),
  )
})

test('an entry without an expiry never expires, whatever its token looks like', async () => {
  const entry = { name: 'old', sha256: hash('sha256', 'pbu_old') }
  expect(await bearer(settingsWith([entry]), 'pbu_old')).toMatchObject({ caller: { name: 'old' }, endsAt: Infinity })
  await expect(bearer(settingsWith([entry]), 'other')).rejects.toMatchObject(refusal('not one that the settings'))
})

test.each([
  ['12h', '2030-01-01T12:00:00Z'],
  ['2030-02-01', '2030-02-01T00:00:00Z'],
  ['2030-02-01T12:00:00+02:00', '2030-02-01T10:00:00Z'],
  ['never', undefined],
])('--expires %s gives %s', (text, expires) => expect(makeServiceToken('ci', [], text).entry.expires).toBe(expires))

test.each(['90', '0d', '-1d', '3m', '2029-12-31', '2030-02-30', ''])('--expires "%s" is refused', (text) => {
  expect(() => makeServiceToken('ci', [], text)).toThrow('--expires')
})

test('the settings refuse an expiry that is no date', () => {
  expect(() => settingsWith([{ name: 'ci', sha256: hash('sha256', ''), expires: '90d' }])).toThrow('must be like')
})
