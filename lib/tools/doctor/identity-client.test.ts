import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { CLIENT_ID, startIdentityProvider } from '@/lib/entry/demo/identity-provider'
import { inspectIdentity } from './identity'
import { checkRequest, checkSecret } from './identity-client'

describe('on oidc-provider', () => {
  const url = 'http://127.0.0.1:3000'
  const clientSecret = 'with spaces, + and %41: all encoded'
  let provider
  beforeAll(async () => void (provider = await startIdentityProvider({ appUrls: [url], clientSecret })))
  afterAll(() => provider.stop())

  async function faults({ at = url, ...change }) {
    const oidc = { issuer: provider.issuer, clientId: CLIENT_ID, clientSecret, scopes: ['openid', 'groups'], ...change }
    const findings = await inspectIdentity({ url: at, auth: { oidc } })
    expect(findings).toHaveLength(3)
    expect(JSON.stringify(findings)).not.toContain(oidc.clientSecret)
    return findings.filter(({ level }) => level !== 'ok').map(({ level, summary }) => `${level}: ${summary}`)
  }

  test.each([
    ['a sound client', {}, []],
    ['a wrong secret', { clientSecret: 'hunter2' }, [/^danger: It refuses the client id or secret \(invalid_client/]],
    ['an unknown scope', { scopes: ['openid', 'teams'] }, [/^warning: It does not list the scope teams\./]],
    ['offline access', { offlineAccess: true }, []],
    ['no openid scope', { scopes: ['groups'] }, [/^danger: It refuses to start a sign-in .*openid scope/]],
    ['another address', { at: 'http://127.0.0.1:3001' }, [/^danger: It refuses to start a sign-in/]],
    ['an unknown client', { clientId: 'other' }, [/^danger: .* client id or secret/, /^danger: It refuses to start/]],
  ])('the doctor judges %s', async (_, change, expected) => {
    expect(await faults(change)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)))
  })
})

test.each([
  [{ value: { status: 401 } }, 'danger'],
  [{ value: { status: 400, error: 'unauthorized_client' } }, 'danger'],
  [{ value: { status: 503 } }, 'warning'],
  [{ value: { status: 400, error: 'invalid_request' } }, 'warning'],
  [{ failure: 'fetch failed' }, 'warning'],
])('a token endpoint that gives %j is a %s', (answer, level) => expect(checkSecret(answer).level).toBe(level))

test.each([
  [{ value: { status: 302, error: 'invalid_scope' } }, 'danger'],
  [{ value: { status: 302, error: 'invalid_client', description: 'AADSTS650053: No such scope' } }, 'danger'],
  [{ value: { status: 302, error: 'interaction_required' } }, 'ok'],
  [{ value: { status: 302, error: 'temporarily_unavailable' } }, 'warning'],
  [{ value: { status: 403 } }, 'warning'],
  [{ value: { status: 502 } }, 'warning'],
  [{ failure: 'fetch failed' }, 'warning'],
])('an authorization endpoint that gives %j is %s', (answer, level) => {
  expect(checkRequest({ scopes: ['openid'], redirectUri: '' }, undefined, answer).level).toBe(level)
})
