import { expect, test } from 'vitest'
import { causeText, ERROR_HEADER, failedAt, readErrorHeaders } from './failure'

const read = (headers: Record<string, string>) => readErrorHeaders((name) => headers[name.slice(ERROR_HEADER.length)])

test.each([
  ['For input string: "abc"', 'For input string: "it\'s "x""'],
  ['Unknown schema id 17 at offset 4', 'Unknown schema id 2041 at offset 90'],
  ['Timestamp missing on record: SinkRecord{value=Struct{a=b}}', 'Timestamp missing on record: SinkRecord{value=null}'],
  ['Key (email)=(a@example.com) already exists.', 'Key (email)=(b@example.org) already exists.'],
  ['No order 7c9e6679-7425-40de-944b-e07fc1f90ae7', 'No order 16fd2706-8baf-433b-82eb-8c7fada847da'],
  [
    'Failed invoking http://127.0.0.1/a with statusCode: 400',
    'Failed invoking http://127.0.0.1/b with statusCode: 400',
  ],
  ["a.JsonParseException: Unrecognized token 'x'", 'a.JsonEOFException: Unexpected end-of-input'],
])('messages that differ only in a value are one cause: %s', (one, other) => {
  expect(causeText(one)).toBe(causeText(other))
})

test.each([
  ['Unknown field: amount', 'Unknown field: currency'],
  ['Failed with statusCode: 400', 'Failed with statusCode: 503'],
  ['Only Map objects supported for [cast], found: java.lang.Long', 'Only Struct objects supported for [cast]'],
  ['a.Wrapper: x\nCaused by: a.One: y', 'a.Wrapper: x\nCaused by: a.Other: y'],
])('other messages are other causes: %s', (one, other) => {
  expect(causeText(one)).not.toBe(causeText(other))
})

test('forged headers give no text to those who may not see content', () => {
  const forged = { topic: '../<b>', partition: '0', offset: '1', stage: '<b>', 'class.name': 'a b', 'task.id': '-1' }
  expect(read({ ...forged, 'exception.stacktrace': 'card 4111' })).toMatchObject({
    origin: null,
    stage: 'UNKNOWN',
    className: null,
    task: null,
    kind: 'Unknown failure',
  })
  expect(read({ topic: 'a', partition: '0', offset: '9007199254740993' }).origin).toBeNull()
})

test('a transform is named by its alias, and by each if several share its class', () => {
  const [cast, mask] = ['Cast$Value', 'MaskField$Value'].map((name) => `org.apache.kafka.connect.transforms.${name}`)
  const types = { 'transforms.a.type': cast!, 'transforms.b.type': mask!, 'transforms.c.type': cast! }
  const config = { transforms: 'a, b,c', ...types, 'transforms.unlisted.type': mask! }
  const at = (className: string) => failedAt(read({ stage: 'TRANSFORMATION', 'class.name': className }), config)
  expect(at(mask!)).toEqual(['transforms.b'])
  expect(at(cast!)).toEqual(['transforms.a', 'transforms.c'])
  expect(at('com.acme.Removed')).toEqual([])
})
