import { expect, test } from 'vitest'
import { explainCallback, signInLogger } from './sign-in-failure'

const url = 'http://127.0.0.1:3000'
const settings = { url, auth: { oidc: { clientSecret: 'hunter2' } } }

/** Plays next-auth, which reports an error to its logger and then redirects. */
async function callback(query, cause, location = `${url}/sign-in?error=Configuration`) {
  const lines = []
  const log = { warn: (fields, msg) => lines.push({ ...fields, msg }) }
  const response = await explainCallback({ settings, log }, new Request(`${url}/callback?${query}`), async () => {
    signInLogger(log).error(new Error('failed', { cause }))
    return Response.redirect(location)
  })
  return { lines, location: response.headers.get('Location') }
}

const challenged = (body, parameters) => ({
  err: Object.assign(new Error('challenged', { cause: [{ parameters }] }), {
    response: new Response(body, { status: 401 }),
  }),
})

test.each([
  ['error=invalid_scope&error_description=No+groups', undefined, 'scope', { error_description: 'No groups' }],
  ['error=temporarily_unavailable&error_description=authentication_expired', undefined, 'expired', {}],
  ['error=constructor', undefined, 'other', { step: 'authorization', error: 'constructor' }],
  ['code=xyz', challenged('{"error":"invalid_client"}', {}), 'client', { step: 'token', error: 'invalid_client' }],
  ['code=xyz', challenged('', { error: 'invalid_client' }), 'client', { error: 'invalid_client' }],
  ['code=xyz', challenged('<html>', {}), 'other', { reason: 'challenged (HTTP 401)' }],
  [
    'code=xyz',
    { err: new TypeError('fetch failed', { cause: { code: 'ECONNREFUSED' } }) },
    'unreachable',
    { reason: 'fetch failed (ECONNREFUSED)' },
  ],
])('a failed callback is explained: %s (case %#)', async (query, cause, kind, fields) => {
  expect(await callback(query, cause)).toMatchObject({ location: `${url}/sign-in?error=${kind}`, lines: [fields] })
})

test('the log gets no secret, no code and no token, even from a provider that repeats them', async () => {
  const cause = { error: 'invalid_grant', error_description: 'hunter2 cannot redeem xyz', access_token: 'a-token' }
  const { lines } = await callback('code=xyz', cause)
  expect(lines).toMatchObject([{ error_description: '[hidden] cannot redeem [hidden]' }])
  expect(JSON.stringify(lines)).not.toMatch(/hunter2|xyz|a-token/)
})

test('an error that does not stop the sign-in is only logged', async () => {
  expect(await callback('code=xyz', undefined, `${url}/registry`)).toMatchObject({
    location: `${url}/registry`,
    lines: [{ reason: 'failed' }],
  })
})
