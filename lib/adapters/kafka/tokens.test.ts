import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { accessOf } from './access'
import { keepFresh, requestToken } from './tokens'

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllEnvs()
})

test('a token is shared, renewed halfway, and used until it expires if the issuer is down', async () => {
  vi.useFakeTimers()
  const obtain = vi.fn(async () => ({ value: `token-${obtain.mock.calls.length}`, expiresAt: Date.now() + 100_000 }))
  const token = keepFresh(obtain)
  const after = async (ms) => {
    await vi.advanceTimersByTimeAsync(ms)
    return token()
  }
  expect(await Promise.all([token(), token(), after(49_000)])).toEqual(['token-1', 'token-1', 'token-1'])
  expect([await after(60_000), obtain.mock.calls.length]).toEqual(['token-2', 2])

  obtain.mockRejectedValue(new Error('down'))
  expect([await after(51_000), await after(1000), obtain.mock.calls.length]).toEqual(['token-2', 'token-2', 3])
  await expect(after(50_000)).rejects.toThrow('down')
  obtain.mockResolvedValue({ value: 'back', expiresAt: Infinity })
  expect(await after(2000)).toBe('back')
})

test('an issuer that never answers is given up on, and asked again', async () => {
  vi.useFakeTimers()
  const obtain = vi.fn(async () => ({ value: 'back', expiresAt: Infinity })).mockReturnValueOnce(new Promise(() => {}))
  const token = keepFresh(obtain)
  const first = expect(token()).rejects.toThrow('no token came within 10 s')
  await vi.advanceTimersByTimeAsync(12_000)
  await first
  expect(await token()).toBe('back')
})

test('a grant needs only an access token, and an endpoint that is down is named with the cause', async () => {
  const server = createServer((_, response) => {
    response.setHeader('Connection', 'close').end(JSON.stringify({ access_token: 'abc', id_token: 'unread' }))
  })
  onTestFinished(() => void server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const settings = { tokenUrl: `${origin}/token`, clientId: 'patchbay', clientSecret: 'made-up' }
  expect((await requestToken(settings)).value).toBe('abc')

  await once(server.close(), 'close')
  await expect(requestToken(settings)).rejects.toThrow(`${origin} cannot be reached (ECONNREFUSED)`)
})

test('MSK IAM turns TLS on, and signs a token with the credentials in the environment', async () => {
  const env = {
    AWS_ACCESS_KEY_ID: 'AKIAFAKE',
    AWS_SECRET_ACCESS_KEY: 'fake-secret',
    AWS_SESSION_TOKEN: undefined,
    AWS_PROFILE: undefined,
    AWS_EC2_METADATA_DISABLED: 'true',
  }
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  const { tls, sasl } = accessOf({ sasl: { mechanism: 'aws-msk-iam', region: 'eu-west-1' } })
  const signed = new URL(Buffer.from(await sasl.token(), 'base64url').toString())

  expect([tls(), sasl.mechanism, signed.host]).toEqual([{}, 'oauthbearer', 'kafka.eu-west-1.amazonaws.com'])
  expect(Object.fromEntries(signed.searchParams)).toMatchObject({
    Action: 'kafka-cluster:Connect',
    'X-Amz-Credential': expect.stringMatching(/^AKIAFAKE\/\d{8}\/eu-west-1\/kafka-cluster\/aws4_request$/),
    'X-Amz-Signature': expect.stringMatching(/^[0-9a-f]{64}$/),
  })
  expect(signed.href).not.toContain('fake-secret')
}, 60_000)
