import { createPrivateKey } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { writeKeyPair } from '@/e2e/support/secure-listeners'
import { parseSettings } from './load'

const dir = mkdtempSync(join(tmpdir(), 'patchbay-tls-'))
afterAll(() => rmSync(dir, { recursive: true }))
const [{ cert, key }, other] = [writeKeyPair(dir, 'own'), writeKeyPair(dir, 'other')]
const locked = join(dir, 'locked.key')
const encryption = { type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'open' }
writeFileSync(locked, createPrivateKey(readFileSync(key)).export(encryption))

function parse({ kafka, dev }) {
  const file = {
    url: 'http://127.0.0.1:3000',
    keys: [Buffer.alloc(32).toString('base64')],
    kafka: { brokers: ['127.0.0.1:9092'], ...kafka },
    clusters: { dev: { url: 'https://127.0.0.1:8083', ...dev } },
    auth: { oidc: { issuer: 'http://127.0.0.1:4000', clientId: 'a', clientSecret: 'b' } },
  }
  return parseSettings(JSON.stringify(file), 'patchbay.yaml', {})
}

test.each([
  [true, {}],
  [false, undefined],
  [{ ca: relative('.', cert) }, { ca: cert }],
  [
    { cert, key: locked, passphrase: 'open' },
    { cert, key: locked, passphrase: 'open' },
  ],
])('takes tls: %j', (tls, parsed) => {
  expect(parse({ kafka: { tls } }).kafka.tls).toEqual(parsed)
})

test('takes one address of Connect, or several', () => {
  const urlOf = (url) => parse({ dev: { url } }).clusters.dev.url
  expect([urlOf('http://a/'), urlOf(['http://a/', 'http://b'])]).toEqual(['http://a', ['http://a', 'http://b']])
})

test.each([
  ['kafka.tls.ca: there is no file', { kafka: { tls: { ca: join(dir, 'none') } } }],
  ['holds no PEM certificate', { kafka: { tls: { ca: key } } }],
  ["kafka.tls.key: must be a file's path", { kafka: { tls: { cert, key: '-----BEGIN hunter2' } } }],
  ['kafka.tls: needs both cert and key', { kafka: { tls: { cert } } }],
  ['holds no PEM private key', { kafka: { tls: { cert, key: cert } } }],
  ['is not the key of the certificate', { kafka: { tls: { cert, key: other.key } } }],
  ['needs the right passphrase', { kafka: { tls: { cert, key: locked } } }],
  ['needs the right passphrase', { kafka: { tls: { cert, key: locked, passphrase: 'hunter2' } } }],
  ['kafka.sasl.mechanism:', { kafka: { sasl: { mechanism: 'gssapi' } } }],
  ['kafka.sasl.username: is missing', { kafka: { sasl: { mechanism: 'plain', password: 'hunter2' } } }],
  ['kafka.sasl: needs either tokenFile', { kafka: { sasl: { mechanism: 'oauthbearer', clientSecret: 'hunter2' } } }],
  ['must hold one token', { kafka: { sasl: { mechanism: 'oauthbearer', tokenFile: key } } }],
  ['kafka.sasl.region: is missing', { kafka: { sasl: { mechanism: 'aws-msk-iam' } } }],
  ['clusters.dev.auth: needs either', { dev: { auth: { username: 'a', token: 'hunter2' } } }],
  ['clusters.dev.auth.token: must be one token', { dev: { auth: { token: 'Bearer hunter2' } } }],
  ['clusters.dev.url: must be https://', { dev: { url: ['https://a', 'http://b'], tls: { ca: cert } } }],
  ['clusters.dev.url: needs at least one', { dev: { url: [] } }],
  ['clusters.dev.url: is missing', { dev: { url: undefined, tls: true } }],
  ['no user name or password', { dev: { url: 'https://a:hunter2@b' } }],
])('says "%s", and quotes no secret', (message, change) => {
  expect(() => parse(change)).toThrow(message)
  expect(() => parse(change)).not.toThrow('hunter2')
})
