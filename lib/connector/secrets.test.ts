import { expect, test } from 'vitest'
import { keepSecrets } from './kept-secrets'
import { scrub } from './scrub'
import { findSecrets, HIDDEN } from './secrets'

const isSecret = (key, value, rest = {}) => findSecrets({ ...rest, [key]: value }, new Set()).has(key)

test.each([
  ['database.password', 'x'],
  ['camel.component.salesforce.clientSecret', 'x'],
  ['camel.component.salesforce.refreshToken', 'x'],
  ['camel.kamelet.google-pubsub-sink.serviceAccountKey', 'x'],
  ['camel.kamelet.sftp-sink.privateKeyPassphrase', 'x'],
  ['gcp.sa.credentials.json', '{}'],
  ['aws.secret.access.key', 'x'],
  ['source.cluster.sasl.jaas.config', 'x'],
  ['value.converter.basic.auth.user.info', 'a:b'],
  ['connection.url', 'jdbc:postgresql://db/x?user=a&password=b'],
  ['connection.url', 'jdbc:sqlserver://db;user=a;Password=b'],
  ['connection.url', 'jdbc:oracle:thin:scott/tiger@db:1521/x'],
  ['connection.uri', 'mongodb://a:b@db/x'],
  ['camel.sink.path.httpUri', 'a:b@127.0.0.1:8080/hook'],
  ['camel.sink.path.httpUri', '127.0.0.1/hook?apikey=abc'],
  ['headers', 'Authorization: Bearer abcdef123'],
  ['secretkey', 'x'],
  ['AWSSecretKey', 'x'],
  ['password2', 'x'],
  ['db.password.1', 'x'],
  ['repo', 'https://TOKEN@127.0.0.1/x'],
  ['headers', 'authorization: bearer abc'],
  ['database.password', 'prefix${file:/s:k}'],
])('%s=%s is secret', (key, value) => expect(isSecret(key, value)).toBe(true))

test.each([
  ['database.password', '${file:/s.properties:pw}'],
  ['database.password', ''],
  ['connection.url', 'jdbc:postgresql://db:5432/x?password=${file:/s:pw}'],
  ['key.converter', 'org.apache.kafka.connect.storage.StringConverter'],
  ['kafka.key.attribute', 'key'],
  ['topics', 'payments.password-resets'],
  ['camel.kamelet.aws-s3-sink.useSessionCredentials', 'false'],
  ['camel.kamelet.http-secured-sink.oauth2TokenEndpoint', 'https://sso/token'],
])('%s=%s is no secret', (key, value) => expect(isSecret(key, value)).toBe(false))

test("a header's literal is as secret as the header", () => {
  const key = 'transforms.t.value.literal'
  expect(isSecret(key, 'abc', { 'transforms.t.header': 'CamelHeader.Authorization' })).toBe(true)
  expect(isSecret(key, 'text/plain', { 'transforms.t.header': 'CamelHeader.Content-Type' })).toBe(false)
})

test('without a definition, only what says what the connector is stays visible', () => {
  expect([...findSecrets({ name: 'a', topics: 't', odd: 'x' }, undefined)]).toEqual(['odd'])
})

const stored = { 'connector.class': 'A', 'db.host': 'db', 'db.password': 'hunter2', 'tasks.max': '1' }
const sent = { ...stored, 'db.password': HIDDEN }

test('[hidden] keeps the stored value through an ordinary edit', () => {
  const { config, errors } = keepSecrets(
    { ...sent, 'tasks.max': '2', 'camel.sink.endpoint.httpMethod': 'PUT' },
    stored,
    sent,
  )
  expect(errors).toEqual([])
  expect(config['db.password']).toBe('hunter2')
})

test.each([
  ['connector.class', 'B'],
  ['db.host', 'mine'],
  ['db.port', '1'],
  ['proxyhost', 'mine'],
  ['SMTPHost', 'mine'],
  ['baseurl', 'mine'],
  ['cassandra.seeds', 'mine'],
  ['camel.sink.path.name', 'mine'],
  ['camel.component.salesforce.loginUrl', 'mine'],
  ['source.consumer.bootstrap.servers', 'mine'],
  ['camel.sink.endpoint.proxyHost', 'mine'],
  ['anything', 'https://mine'],
  ['anything', 'mine.example:443'],
])('[hidden] is refused once %s becomes %s', (key, value) => {
  expect(keepSecrets({ ...sent, [key]: value }, stored, sent).errors).toEqual([
    { key: 'db.password', message: `Enter this secret again, since ${key} has changed.` },
  ])
})

test('the mask is never stored, and a sealed value is never taken from a caller', () => {
  const { errors } = keepSecrets({ ...sent, other: HIDDEN, 'db.password': 'patchbay:sealed:1:a:b' }, stored, sent)
  expect(errors.map(({ key }) => key).sort()).toEqual(['db.password', 'other'])
})

test("Connect's text is scrubbed of whole secrets, their parts and their encodings", () => {
  const config = { a: 'p w&d', url: 'https://u:inner-pw@h/x', jaas: 'M required password="in jaas";', pin: '42' }
  const text = 'p w&d p+w%26d p%20w%26d inner-pw in jaas pin 42 at Foo.java:142'
  expect(scrub(text, config, new Set(Object.keys(config)))).toBe(
    `${`${HIDDEN} `.repeat(5)}pin ${HIDDEN} at Foo.java:142`,
  )
})

test('[hidden] stands only for a value that was shown hidden', () => {
  expect(keepSecrets({ ...sent, 'tasks.max': HIDDEN }, stored, sent).errors).toMatchObject([{ key: 'tasks.max' }])
})

// With a pattern that backtracks, any one of these would take minutes.
test.each(['${:', 'a', '//a:b', 'key', 'use.', 'password ', 'key="', ',a'])('256 KiB of "%s" is judged', (part) => {
  const text = part.repeat(262_144 / part.length)
  const config = { ...stored, note: text, [`${text}x`]: '1' }
  expect(findSecrets(config, new Set()).has('db.password')).toBe(true)
  expect(keepSecrets({ ...config, 'db.password': HIDDEN }, stored, sent).kept).toEqual(['db.password'])
  expect(scrub('hunter2', config, new Set(['note', 'db.password']))).toBe(HIDDEN)
})
