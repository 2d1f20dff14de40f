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
  ['basic.auth.user.info', '${file:/s:user}:hunter2'],
  ['headers', 'Content-Type:application/json|Authorization:ApiKey abc'],
  ['headers', 'Content-Type:application/json#X-Tenant:abc'],
  ['headers', 'X-A:${file:/s:k}|X-B:abc'],
  ['headers', 'X-Tenant abc'],
  ['oauth2.client.headers', 'x-functions-key:abc'],
  ['http.headers.additional', 'Accept:text/plain,DD-APPLICATION:abc'],
  ['http.request.headers', 'Cookie: session=abc'],
  ['otlp.headers', 'x-honeycomb-team=abc'],
  ['customHeaders', '[{"name":"X-Tenant","value":"abc"}]'],
  ['iceberg.catalog.header.X-Tenant', 'abc'],
  ['connection.url', 'jdbc:snowflake://a.example/?user=a&private_key_base64=MIIE'],
  ['connection.url', 'jdbc:snowflake://a.example/?private_key_file_pwd=x'],
  ['connection.url', 'jdbc:bigquery://h;OAuthType=0;OAuthPvtKey=abc'],
  ['connection.url', 'jdbc:redshift:iam://h/db?SecretAccessKey=abc'],
  ['connection.url', 'jdbc:sqlserver://h;keyStoreSecret=abc'],
  ['connection.url', 'jdbc:databricks://h;UID=token;PWD=abc'],
  ['connection.url', 'jdbc:postgresql://db/x?password=${file:/s:pw}tail'],
  ['http.url', 'https://h/x.json?auth=a1b2c3d4e5f6a7b8c9'],
  ['http.url', 'https://h/x?subscription-key=abc'],
  ['http.url', 'https://h/x?X-Amz-Signature=abc'],
  ['http.url', 'https://discord.com/api/webhooks/1/abc'],
  ['iceberg.hadoop.fs.azure.account.key.ACCOUNT.dfs.core.windows.net', 'x'],
  ['iceberg.hadoop.fs.azure.account.oauth2.client.secret.a.dfs.core.windows.net', 'x'],
  ['iceberg.hadoop.fs.azure.sas.fixed.token.a.dfs.core.windows.net', 'x'],
  ['iceberg.hadoop.fs.azure.sas.box.a.blob.core.windows.net', 'x'],
  ['iceberg.hadoop.fs.s3a.server-side-encryption.key', 'x'],
  ['iceberg.catalog.adls.sas-token.a.dfs.core.windows.net', 'x'],
  ['iceberg.catalog.adls.connection-string.a', 'x'],
  ['iceberg.catalog.s3.sse.key', 'x'],
  ['iceberg.catalog.gcs.decryption-key', 'x'],
  ['s3.sse.customer.key', 'x'],
  ['aad.auth.appkey', 'x'],
  ['function.key', 'x'],
  ['datadog.api_key', 'x'],
  ['connect.cosmos.master.key', 'x'],
  ['transforms.c.cipher_data_keys', 'x'],
  ['redis.auth', 'user:pw'],
  ['anything', 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.abc'],
  ['mongodb.connection.string', 'mongodb://a:b@db/x'],
  ['mongodb.connection.string', 'mongodb://db/?tlsCertificateKeyFilePassword=x'],
  ['mongodb.connection.string', 'mongodb://db/?authMechanismProperties=AWS_SESSION_TOKEN:x'],
  ['eventhub.connection.string', 'Endpoint=sb://h/;Other=x'],
  ['sasl.jaas.config', 'a.PlainLoginModule required username="${file:/s:u}" password="x";'],
  ['sasl.jaas.config', 'a.OtherLoginModule required pin="1234";'],
  ['query', "SELECT * FROM dblink('host=h password=abc', 'SELECT 1') AS t(a int)"],
  ['query', "SELECT * FROM t WHERE api_key = 'abc'"],
  ['query', 'limit=5&token=abc'],
  ['body', '{"token": "expired"}'],
  ['body', 'password: swordfish'],
  ['message', 'Refresh token: a81Xk2'],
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
  ['basic.auth.user.info', '${file:/s:user}:${file:/s:pw}'],
  ['http.headers.authorization', 'Bearer ${file:/s:token}'],
  ['sasl.jaas.config', 'a.PlainLoginModule required username="u" password="${file:/s:pw}";'],
  ['sasl.jaas.config', 'software.amazon.msk.auth.iam.IAMLoginModule required;'],
  ['connection.url', 'host=db password=${file:/s:pw} user=a'],
  ['connection.url', 'jdbc:snowflake://a.example/?private_key_file=/keys/a.p8&useToken=true'],
  ['mongodb.connection.string', 'mongodb://db1:27017,db2:27017/?replicaSet=rs0'],
  ['mongodb.connection.string', 'mongodb+srv://${file:/s:user}:${file:/s:pw}@db.example/x'],
  ['query', 'SELECT * FROM notes WHERE is_secret = 0'],
  ['query', "SELECT * FROM notes WHERE is_secret = 'N' AND n.has_password = 'false'"],
  ['message', 'Basic health check'],
  ['query', "SELECT * FROM a JOIN b ON a.token = b.token WHERE token_id = 'x'"],
  ['transforms.f.condition', 'value.token == null'],
  ['transforms.r.renames', 'token:card_ref'],
  ['transforms.c.spec', 'id:int64, password:string'],
  ['snowflake.topic2table.map', 'payments.token:card_tokens'],
  ['camel.kamelet.timer-source.message', 'Refresh token: expired'],
  ['camel.kamelet.timer-source.message', 'Reset password: done'],
  ['headers', 'Content-Type:application/json; charset=utf-8|Accept:*/*'],
  ['headers', 'Content-Type:application/json|Authorization:ApiKey ${file:/s:key}'],
  ['transforms.d.headers', 'trace, span'],
  ['transforms.unwrap.add.headers', 'op:operation,db'],
  ['header.separator', ':'],
  ['iceberg.catalog.header.X-Iceberg-Access-Delegation', 'vended-credentials'],
  ['iceberg.hadoop.fs.azure.account.auth.type.a.dfs.core.windows.net', 'SAS'],
  ['iceberg.hadoop.fs.azure.sas.token.provider.type.a.dfs.core.windows.net', 'a.Provider'],
  ['s3.sse.kms.key.id', 'alias/x'],
  ['rabbitmq.routing.key', 'orders'],
  ['http.auth', 'oauth2'],
])('%s=%s is no secret', (key, value) => expect(isSecret(key, value)).toBe(false))

test("a header's literal is as secret as the header", () => {
  const key = 'transforms.t.value.literal'
  expect(isSecret(key, 'abc', { 'transforms.t.header': 'CamelHeader.Authorization' })).toBe(true)
  expect(isSecret(key, 'text/plain', { 'transforms.t.header': 'CamelHeader.Content-Type' })).toBe(false)
})

test('a declared password is shown where it holds no credential, and a marked one is not', () => {
  const config = { uri: 'mongodb://db/x', login: '${file:/s:u}:${file:/s:p}', topics: 't' }
  expect([...findSecrets(config, new Set(Object.keys(config)))]).toEqual([])
  expect([...findSecrets(config, new Set(), Object.keys(config))]).toEqual(['uri'])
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

test.each([`${HIDDEN}x`, ` ${HIDDEN}`, `https://u:${HIDDEN}@db/x`])('"%s" is refused', (value) => {
  expect(keepSecrets({ ...sent, 'db.password': value }, stored, sent).errors).toMatchObject([{ key: 'db.password' }])
  expect(keepSecrets({ ...sent, note: value }, stored, sent).errors[0].key).toBe('note')
  // What is stored like that already can still be saved untouched.
  expect(keepSecrets({ note: value }, { note: value }, { note: value }).errors).toEqual([])
})

test('one header of a list is scrubbed by itself', () => {
  const headers = 'Authorization:ApiKey first-secret|X-Tenant: second-secret'
  expect(scrub('first-secret second-secret', { headers }, new Set(['headers']))).toBe(`${HIDDEN} ${HIDDEN}`)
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
test.each(['${:', 'a', '//a:b', 'key', 'use.', 'password ', 'key="', ',a', 'a=', ' ', '${a:', '-eyJ', "'"])(
  '256 KiB of "%s" is judged',
  (part) => {
    const text = part.repeat(262_144 / part.length)
    const config = {
      ...stored,
      note: text,
      headers: text,
      query: text,
      'sasl.jaas.config': `a.LoginModule required ${text}`,
      [`${text}x`]: '1',
    }
    expect(findSecrets(config, new Set()).has('db.password')).toBe(true)
    expect(keepSecrets({ ...config, 'db.password': HIDDEN }, stored, sent).kept).toEqual(['db.password'])
    expect(scrub('hunter2', config, new Set(['note', 'db.password']))).toBe(HIDDEN)
  },
)
