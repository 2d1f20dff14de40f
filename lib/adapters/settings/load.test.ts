import { expect, test } from 'vitest'
import { loadSettings, parseSettings } from './load'

const KEY = Buffer.alloc(32, 1).toString('base64')
const minimal = `
url: http://127.0.0.1:3000/
keys: ["\${KEY}"]
kafka: { brokers: ["127.0.0.1:9092"] }
clusters:
  dev: { url: "http://127.0.0.1:8083" }
auth:
  oidc: { issuer: "http://127.0.0.1:4000", clientId: patchbay, clientSecret: "\${SECRET}" }
  admins:
`
const parse = (text, env = {}) => parseSettings(text, 'patchbay.yaml', { KEY, SECRET: 's', ...env })

test('fills in the defaults', () => {
  expect(parse(minimal)).toMatchObject({
    url: 'http://127.0.0.1:3000',
    kafka: { topicPrefix: 'patchbay', transactions: true },
    clusters: { dev: { review: false, drift: 'repair' } },
    auth: { admins: [], reviewers: [], operators: [], serviceTokens: [] },
    teams: {},
  })
})

test("a variable's value is never read as YAML, and Connect's references are left alone", () => {
  const text = `${minimal}kafkaClusters: { a: { brokers: ["h:1"], properties: { p: "\${file:/s:k}", q: "$\${KEY}" } } }`
  const settings = parse(text, { SECRET: 'a": [b\n#c' })
  expect(settings.auth.oidc.clientSecret).toBe('a": [b\n#c')
  expect(settings.kafkaClusters.a.properties).toEqual({ p: '${file:/s:k}', q: '${KEY}' })
})

test.each([
  ['an unset variable', minimal.replace('SECRET', 'NOPE'), 'auth.oidc.clientSecret: the environment variable NOPE'],
  ['a misspelt key', minimal.replace('admins:', 'admin: [a]'), 'auth.admin: there is no such setting'],
  ['a missing key', minimal.replace('clientId: patchbay,', ''), 'auth.oidc.clientId: is missing'],
  ['a short key', minimal.replace('${KEY}', 'abc'), 'keys[0]: must be 32 bytes'],
  ['a bad cluster name', minimal.replace('dev:', 'Dev_1:'), 'clusters.Dev_1: a cluster name holds only'],
  ['a URL without a scheme', minimal.replace('http://127.0.0.1:8083', 'connect:8083'), 'clusters.dev.url: must be'],
  ['a broker without a port', minimal.replace(':9092', ''), 'kafka.brokers[0]: must be host:port'],
  ['a wrong choice', minimal.replace('8083"', '8083", drift: fix'), 'clusters.dev.drift:'],
  [
    'two clusters on one topic',
    minimal.replace('8083" }', '8083", topic: t }\n  b: { url: "http://b", topic: t }'),
    'clusters.b.topic:',
  ],
  ['broken YAML', `${minimal}teams: [`, 'not valid YAML'],
  ['an empty file', '', 'url: is missing'],
])('names the key at fault for %s', (_, text, message) => {
  expect(() => parse(text)).toThrow(message)
})

test('a missing file is named', () => {
  expect(() => loadSettings('nowhere.yaml')).toThrow('nowhere.yaml: there is no such file')
})

test.each([
  ['an alias with no anchor', 'password: *hunter2', /alias .* cannot be resolved/],
  ['an alias within its own anchor', 'password: &hunter2 [*hunter2]', /alias .* cannot be resolved/],
  ['a merge of a text', '<<: hunter2', /merge .* cannot be resolved/],
  ['a value that begins like a block', 'password: |hunter2', /not valid YAML: .* at line 1/],
  ['a value that begins with a bracket', 'password: ]hunter2', /not valid YAML: .* at line 1/],
])('refuses %s without quoting it', (_title, text, message) => {
  const parse = () => parseSettings(text, 'patchbay.yaml', {})
  expect(parse).toThrow(expect.objectContaining({ code: 'bad-settings', message: expect.stringMatching(message) }))
  expect(parse).not.toThrow('hunter2')
})
