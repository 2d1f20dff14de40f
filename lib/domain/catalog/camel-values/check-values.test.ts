import { expect, test } from 'vitest'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { findHazards } from '@/lib/domain/catalog/hazards/hazards'
import { scrub } from '@/lib/domain/secrets/scrub'
import { findSecrets } from '@/lib/domain/secrets/secrets'
import { checkCamelValues } from './check-values'

const keyOf = (kamelet, property) => (property === 'topics' ? property : `camel.kamelet.${kamelet}.${property}`)
const configOf = (kamelet, property, value) => ({
  'connector.class': kameletClass(kamelet).class,
  [keyOf(kamelet, property)]: value,
})

test.each([
  ['postgresql-sink', 'query', 'DELETE FROM t -- old\nWHERE id = :#id', 'DELETE FROM t -- old%250AWHERE id = :#id'],
  ['mysql-source', 'query', "SELECT 1 WHERE s LIKE '%deleted%'", "SELECT 1 WHERE s LIKE '%2525deleted%'"],
  ['postgresql-source', 'query', "SELECT 'a#b\\?', 'c'", "SELECT E'a\\043b\\\\\\077', 'c'"],
  [
    'postgresql-source',
    'consumedQuery',
    "UPDATE t SET s = '--', n = n + 1 -- a */ b\n  WHERE id = :#id",
    "RAW(UPDATE t SET s = '--', n = n + 1 /* a * / b */ WHERE id = :#id)",
  ],
  ['mysql-source', 'query', "SELECT 'a#b'", undefined],
  ['postgresql-source', 'query', 'SELECT $$a#b$$', undefined],
  ['aws-s3-source', 'prefix', 'a+b', 'RAW(a+b)'],
  ['aws-s3-source', 'prefix', 'RAW(a)&deleteAfterRead=RAW(true)', 'RAW{a)&deleteAfterRead=RAW(true}'],
  ['timer-source', 'message', '{"a":{"b":1}}', '{"a":{"b":1} }'],
  ['timer-source', 'topics', 'a, b', 'a,b'],
])('%s refuses the %s %j, and shows it on a connector that has it', (kamelet, property, value, cure) => {
  const config = configOf(kamelet, property, value)
  const errors = checkCamelValues(config, new Set())
  expect(errors.map(({ key, fix }) => [key, fix?.value])).toEqual([[keyOf(kamelet, property), cure]])
  expect(findHazards(config)).toContainEqual(errors[0])
  if (cure) expect(checkCamelValues(configOf(kamelet, property, cure), new Set())).toEqual([])
})

test.each([
  ['postgresql-sink', 'query', 'INSERT INTO t VALUES (#, #)'],
  ['postgresql-sink', 'serverName', '{{env:DB_HOST}}'],
  ['log-sink', 'topics', 'a, b'],
])('%s takes the %s %j', (kamelet, property, value) => {
  expect(checkCamelValues(configOf(kamelet, property, value), new Set())).toEqual([])
})

test('tells nothing of a secret that Camel would damage', () => {
  const key = keyOf('sftp-sink', 'password')
  const found = findHazards(configOf('sftp-sink', 'password', 'hunter)&2')).filter((each) => each.key === key)
  expect(found).toEqual([{ key, message: expect.not.stringMatching(/hunter|\)&/) }])
})

test('an encoding hides no secret from sealing or scrubbing', () => {
  const config = { 'camel.sink.endpoint.note': 'RAW(Bearer abc+def123)' }
  const secrets = findSecrets(config, new Set())
  expect([...secrets]).toEqual(['camel.sink.endpoint.note'])
  expect(scrub('bad login a+b&cd', { key: 'RAW(a+b&cd)' }, new Set(['key']))).toBe('bad login [hidden]')
})

test.each([
  ['aws-s3-source', 'prefix', 'my%20folder/'],
  ['postgresql-source', 'consumedQuery', "DELETE FROM t WHERE s LIKE '%25old'"],
])('%s has no one-click cure for the %s %j, whose escape may be meant as one', (kamelet, property, value) => {
  expect(checkCamelValues(configOf(kamelet, property, value), new Set())).toEqual([
    { key: keyOf(kamelet, property), message: expect.stringContaining('write the character itself') },
  ])
})
