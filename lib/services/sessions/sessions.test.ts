import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { settingsSchema } from '@/lib/adapters/settings/schema'
import { cleanUpSessions } from '@/lib/services/jobs/clean-up-sessions'
import { LEASE_MS } from '@/lib/services/jobs/recheck-sessions'
import { authorMisfit, authorOf, authorRefusal } from '@/lib/services/requests/author'
import { endSessions } from './end'
import { listSignedIn } from './list'
import { MemoryTopic } from './test-support'

/** A stand-in for the provider, so that each can be made to fail. It rotates refresh tokens, and punishes reuse. */
let provider
const server = createServer(async (request, response) => {
  const send = (status, body, headers = {}) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
  const fault = provider.faults[request.url.split('/').at(-1)]
  const given = new URLSearchParams(await text(request)).get('refresh_token')
  if (fault) return fault === 'cut' ? request.socket.destroy() : send(...fault)
  if (request.url === '/userinfo') return send(200, { sub: 'ann', ...provider.userinfo })
  if (request.url !== '/token')
    return send(200, { issuer, token_endpoint: `${issuer}/token`, userinfo_endpoint: `${issuer}/userinfo` })
  provider.authorization = request.headers.authorization
  if (given !== `refresh-${provider.grants}`) return send(400, { error: 'invalid_grant' })
  provider.during?.()
  const now = Math.floor(Date.now() / 1000)
  const claims = { iss: issuer, aud: 'patchbay', sub: 'ann', iat: now, exp: now + 60, ...provider.idToken }
  const parts = [{ alg: 'RS256' }, claims, 'signature'].map((it) =>
    Buffer.from(JSON.stringify(it)).toString('base64url'),
  )
  const id_token = provider.idToken && parts.join('.')
  send(200, { access_token: 'a', token_type: 'Bearer', refresh_token: `refresh-${++provider.grants}`, id_token })
}).listen(0, '127.0.0.1')
await once(server, 'listening')
const issuer = `http://127.0.0.1:${server.address().port}`
afterAll(() => server.close().closeAllConnections())

const MINUTE = 60_000
const newKey = () => randomBytes(32).toString('base64')
const settings = settingsSchema.parse({
  url: 'https://patchbay.example.com',
  keys: [newKey()],
  kafka: { brokers: ['127.0.0.1:9092'] },
  clusters: { dev: { url: 'http://127.0.0.1:8083' } },
  auth: {
    oidc: { issuer, clientId: 'patchbay', clientSecret: 'a-b_c~d +' },
    serviceTokens: [{ name: 'ci', sha256: '0'.repeat(64), groups: ['growth'] }],
  },
  teams: { payments: { groups: ['pay'] }, growth: { groups: ['growth'] } },
})
const admin = { id: 'user:root', name: 'root', roles: ['admin'], teams: [] }
const { signal } = new AbortController()
let topic, a, b, app

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2030-01-01T00:00:00Z') })
  provider = { grants: 0, faults: {}, idToken: {}, userinfo: { groups: ['pay'] } }
  topic = new MemoryTopic()
  ;[a, b] = [topic.replica(settings), topic.replica(settings)]
  app = { settings, sessions: a.sessions, topics: { history: 'history' } }
})
afterEach(() => void vi.useRealTimers())

const signIn = (grant = {}, replaces?) =>
  a.sessions.start(
    { idToken: { sub: 'ann' }, userinfo: { sub: 'ann', groups: ['pay'] }, refreshToken: 'refresh-0', ...grant },
    replaces,
  )
const groupsOf = async (credential) => (await b.sessions.find(credential))?.identity.groups
const pass = (ms) => vi.setSystemTime(Date.now() + ms)
async function later(ms = 4 * MINUTE) {
  pass(ms)
  await Promise.all([a, b].map(({ table }) => table.readToEnd(0)))
  await Promise.all([a, b].map(({ rechecker }) => rechecker.run(signal)))
}
const loggedOf = (words) => topic.logged.filter((line) => line.includes(words))

test('another replica knows at once of a new session, and of its end', async () => {
  const browser = await signIn()
  expect(await groupsOf(browser)).toEqual(['pay'])
  await a.sessions.end(browser)
  expect(await groupsOf(browser)).toBeUndefined()
  expect(topic.commits.flat().at(-1)).toMatchObject({ key: `sign-in/${browser.signIn}`, value: null })
})

test('a new sign-in ends the session whose cookie it replaces', async () => {
  const first = await signIn()
  const second = await signIn({}, first)
  expect([await groupsOf(first), await groupsOf(second)]).toEqual([undefined, ['pay']])
})

test('a record shows nothing in clear, and opens under no other record key, settings key or issuer', async () => {
  const browser = await signIn()
  const [record] = topic.commits.flat()
  expect(record.value).not.toMatch(/refresh-0|"pay"|user:ann/)
  topic.append({ ...record, key: 'sign-in/copy' })
  expect(await groupsOf({ signIn: 'copy' })).toBeUndefined()
  const found = (change) => topic.replica({ ...settings, ...change }).sessions.find(browser)
  expect(await found({ keys: [newKey(), ...settings.keys] })).toBeDefined()
  expect(await found({ keys: [newKey()] })).toBeUndefined()
  expect(await found({ auth: { ...settings.auth, oidc: { issuer: `${issuer}/other` } } })).toBeUndefined()
})

test('without Kafka a session goes on, and a sign-out holds here and reaches the others later', async () => {
  const browser = await signIn()
  topic.down = true
  expect(await a.sessions.find(browser)).toBeDefined()
  await expect(a.sessions.end(browser)).rejects.toThrow('Kafka')
  expect(await a.sessions.find(browser)).toBeUndefined()
  topic.down = false
  await a.sessions.retryEnds()
  expect(await groupsOf(browser)).toBeUndefined()
})

test('replicas use each refresh token once, and new groups reach the session and its token', async () => {
  const browser = await signIn()
  const token = { ...browser, token: 't' }
  await b.sessions.addToken(token)
  await later(4 * MINUTE - 1)
  expect(provider.grants).toBe(0)
  for (let round = 0; round < 5; round++) await later()
  expect(provider.grants).toBe(5)
  expect(atob(provider.authorization.slice('Basic '.length))).toBe('patchbay:a-b_c~d+%2B')

  provider.userinfo = { groups: ['growth'] }
  await later()
  expect([await groupsOf(browser), await groupsOf(token)]).toEqual([['growth'], ['growth']])
  await a.sessions.end(browser)
  provider.userinfo = {}
  await later()
  expect([await groupsOf(browser), await groupsOf(token)]).toEqual([undefined, []])
})

test.each([
  ['token', [400, { error: 'invalid_grant', error_description: 'User disabled' }]],
  ['token', [403, { error: 'invalid_grant' }]],
  ['token', [400, { error: 'access_denied' }]],
  ['token', [400, { error: 'interaction_required' }]],
  ['userinfo', [401, {}, { 'www-authenticate': 'Bearer error="invalid_token"' }]],
])('a sign-in ends when %s answers %j', async (endpoint, fault) => {
  const browser = await signIn()
  provider.faults[endpoint] = fault
  await later()
  expect(await groupsOf(browser)).toBeUndefined()
  expect(loggedOf('ended a sign-in')).toHaveLength(1)
})

test.each([
  ['openid-configuration', 'cut'],
  ['openid-configuration', [503, {}]],
  ['token', 'cut'],
  ['token', [500, { error: 'invalid_grant' }]],
  ['token', [429, { error: 'too_many_requests' }]],
  ['token', [404, { error: 'Realm does not exist' }]],
  ['token', [400, 'a proxy says no']],
  ['token', [400, { error: 'invalid_client' }]],
  ['token', [401, { error: 'unauthorized_client' }]],
  ['token', [401, { error: 'access_denied' }]],
  ['userinfo', 'cut'],
  ['userinfo', [502, {}]],
  ['userinfo', [403, {}]],
])('nobody is signed out when %s answers %j, and re-checks resume', async (endpoint, fault) => {
  const browser = await signIn()
  provider.userinfo = { groups: ['growth'] }
  provider.faults[endpoint] = fault
  for (let round = 0; round < 3; round++) await later()
  expect(await groupsOf(browser)).toEqual(['pay'])
  expect(await listSignedIn(app, admin)).toMatchObject([{ recheck: 'overdue' }])
  expect([1, 2]).toContain(loggedOf('cannot be re-checked').length)

  provider.faults = {}
  await later(MINUTE / 2)
  expect(await groupsOf(browser)).toEqual(['growth'])
})

test('a rotated token is kept though its ID token is unusable', async () => {
  const browser = await signIn()
  provider.idToken = { exp: 1 }
  await later()
  provider.idToken = {}
  await later()
  expect([provider.grants, await groupsOf(browser)]).toEqual([2, ['pay']])
})

test('a token that was rotated as Kafka went away is stored when it returns, before anyone uses the old one', async () => {
  const browser = await signIn()
  provider.during = () => (topic.down = true)
  pass(4 * MINUTE)
  await expect(a.rechecker.run(signal)).rejects.toThrow('Kafka')
  pass(10 * MINUTE)
  b.rechecker.wasCutOff()
  provider.during = undefined
  topic.down = false
  await b.table.readToEnd(0)
  await b.rechecker.run(signal)
  await a.rechecker.run(signal)
  await later()
  expect([provider.grants, await groupsOf(browser)]).toEqual([2, ['pay']])
})

test("a dead replica's lease runs out", async () => {
  const browser = await signIn()
  pass(4 * MINUTE)
  const notBefore = Date.now() + LEASE_MS
  await a.table.update((draft) =>
    draft.put(`sign-in/${browser.signIn}`, { ...draft.signIn(browser.signIn), notBefore }),
  )
  await later(LEASE_MS - 1)
  expect(provider.grants).toBe(0)
  await later(1)
  expect(provider.grants).toBe(1)
})

test('an answer does not bring back a session that was ended while the provider was asked', async () => {
  const browser = await signIn()
  provider.during = () => topic.append({ topic: 'sessions', key: `sign-in/${browser.signIn}`, value: null })
  await later()
  expect([provider.grants, await groupsOf(browser)]).toEqual([1, undefined])
})

test('without a refresh token a session lasts an hour, and the log and the admin are told', async () => {
  const browser = await signIn({ refreshToken: undefined })
  expect(loggedOf('no refresh token')).toHaveLength(1)
  await later(60 * MINUTE - 1)
  expect(await listSignedIn(app, admin)).toMatchObject([{ recheck: 'no-refresh-token', teams: ['payments'] }])
  await later(1)
  expect(await groupsOf(browser)).toBeUndefined()
})

test('without a new ID token, userinfo decides the groups that it gave', async () => {
  const browser = await signIn({ idToken: { sub: 'ann', groups: ['pay'] } })
  Object.assign(provider, { idToken: undefined, userinfo: {} })
  await later()
  expect(await b.sessions.find(browser)).toMatchObject({ identity: { groups: [] }, endsAt: browser.endsAt })
})

test('groups that only the first ID token gave last an hour more', async () => {
  const browser = await signIn({ idToken: { sub: 'ann', groups: ['pay'] }, userinfo: { sub: 'ann' } })
  Object.assign(provider, { idToken: undefined, userinfo: {} })
  await later()
  await later(60 * MINUTE - 1)
  expect(await listSignedIn(app, admin)).toMatchObject([{ recheck: 'no-id-token', teams: ['payments'] }])
  await later(1)
  expect(await groupsOf(browser)).toBeUndefined()
})

test('ended sign-ins are removed, and so is a person once they have no request', async () => {
  await signIn()
  await cleanUpSessions(a.table, new Keyring(settings.keys), () => [])
  expect(a.table.rows.size).toBe(2)
  pass(8 * 60 * MINUTE)
  await cleanUpSessions(a.table, new Keyring(settings.keys), () => ['user:ann'])
  expect([...a.table.rows.entries()].map(([key]) => key)).toEqual(['person/user:ann'])
  await cleanUpSessions(a.table, new Keyring(settings.keys), () => [])
  expect(a.table.rows.size).toBe(0)
})

test('what is known of a person outlasts a rotation of the key', async () => {
  await signIn()
  await endSessions(app, admin, { id: 'user:ann' })
  const keys = [newKey(), ...settings.keys]
  const [rotated, retired] = [keys, [keys[0]]].map((keys) => topic.replica({ ...settings, keys }).table)
  await rotated.readToEnd(0)
  await cleanUpSessions(rotated, new Keyring(keys), () => ['user:ann'])
  await retired.readToEnd(0)
  expect(retired.person('user:ann')).toMatchObject({ endedBy: 'admin' })
})

test("an admin ends all of one person's sessions and tokens, and nobody else's", async () => {
  const [first, second] = [await signIn(), await signIn()]
  const other = await signIn({ userinfo: { sub: 'bob' } })
  await b.sessions.addToken({ ...second, token: 't' })
  await expect(endSessions(app, { ...admin, roles: ['operator'] }, { id: 'user:ann' })).rejects.toThrow('an admin')
  expect(await endSessions(app, admin, { id: 'user:ann' })).toEqual({ sessions: 2, tokens: 1 })
  const left = await Promise.all([first, second, { ...second, token: 't' }, other].map(groupsOf))
  expect(left).toEqual([undefined, undefined, undefined, []])
  await expect(endSessions(app, admin, { id: 'user:ann' })).rejects.toMatchObject({ code: 'not-found' })
})

test("a request's author has the teams that they had and still have, and none once their access has ended", async () => {
  const request = { author: { id: 'user:ann', name: 'ann', teams: ['payments'] } }
  const standing = () => authorRefusal(app, request) ?? authorOf(app, request).teams
  expect(standing()).toEqual(['payments'])
  await a.sessions.end(await signIn())
  expect(standing()).toEqual(['payments'])
  await signIn({ userinfo: { sub: 'ann', groups: ['growth'] } })
  expect(standing()).toEqual([])
  expect(authorMisfit(app, { ...request, team: 'payments' })).toBe('ann is no longer in the team payments.')
  await endSessions(app, admin, { id: 'user:ann' })
  expect(standing()).toMatch(/^An admin ended/)
  await signIn()
  expect(standing()).toEqual(['payments'])
  provider.faults.token = [400, { error: 'invalid_grant' }]
  await later()
  await a.table.readToEnd(0)
  expect(standing()).toMatch(/^The identity provider ended/)
})

test('a service token is an author for as long as the settings name it, with the teams that they give it', () => {
  const by = (name) => ({ author: { id: `token:${name}`, name, teams: ['payments', 'growth'] } })
  expect([authorRefusal(app, by('ci')), authorOf(app, by('ci')).teams]).toEqual([null, ['growth']])
  expect(authorRefusal(app, by('gone'))).toMatch(/no longer in the settings/)
})

test('groups that a re-check leaves out end their rights, and the log says why once', async () => {
  const session = await signIn()
  Object.assign(provider, { idToken: { _claim_names: { groups: 'src1' } }, userinfo: {} })
  await later()
  await later()
  expect(provider.grants).toBe(2)
  await b.table.readToEnd(0)
  expect((await b.sessions.find(session)).identity).toMatchObject({ groups: [], claimProblems: ['too-many-groups'] })
  expect(topic.logged.filter((line) => line.includes('too-many-groups'))).toHaveLength(1)
})
