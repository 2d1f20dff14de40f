import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeValue, encodeValue, refusalOf } from './encoding'

const QUERY = 'camel.kamelet.postgresql-source.query'
const AFTER = 'camel.kamelet.postgresql-source.consumedQuery'
const PREFIX = 'camel.kamelet.aws-s3-source.prefix'
const PASSWORD = 'camel.kamelet.sftp-sink.password'
const FOLDER = 'camel.kamelet.sftp-sink.directoryName'
const MESSAGE = 'camel.kamelet.timer-source.message'

test.each([
  [QUERY, 'SELECT a + b & 1\n\tFROM t WHERE id = :#id -- last', 'SELECT a + b & 1\n\tFROM t WHERE id = :#id -- last'],
  [QUERY, 'DELETE FROM t -- old\nWHERE id = 1', 'DELETE FROM t -- old%250AWHERE id = 1'],
  [QUERY, "SELECT 'a\nb'", "SELECT 'a%250Ab'"],
  [QUERY, "SELECT 1 WHERE s LIKE '%deleted%'", "SELECT 1 WHERE s LIKE '%2525deleted%'"],
  [QUERY, "SELECT 'RAW('", "SELECT 'RAW%2528'"],
  [QUERY, 'SELECT a && b', 'SELECT a %2526& b'],
  [AFTER, 'UPDATE t SET n = n + 1', 'RAW(UPDATE t SET n = n + 1)'],
  [AFTER, "UPDATE t SET at = now() WHERE s LIKE '%de'", "RAW{UPDATE t SET at = now() WHERE s LIKE '%de'}"],
  [PREFIX, 'in/ 100% #?é', 'in/ 100% #?é'],
  [PREFIX, 'a+b&c%41', 'RAW(a+b&c%41)'],
  [PREFIX, 'RAW(a)', 'RAW(RAW(a))'],
  [PREFIX, '${file:/a+b:c}', '${file:/a+b:c}'],
  [PASSWORD, 'a+b %41&?#', 'a+b %41&?#'],
  [MESSAGE, 'a+b %41&?#\nc', 'a+b %41&?#\nc'],
  ['camel.source.endpoint.sObjectQuery', "Phone = '+1'", "RAW(Phone = '+1')"],
  ['connection.url', 'a+b', 'a+b'],
])('%s stores %j as %j', (key, typed, stored) => {
  expect(refusalOf(key, typed)).toBeUndefined()
  expect(encodeValue(key, typed)).toBe(stored)
})

test.each([
  [QUERY, "SELECT 'a#b'", '"#"'],
  [QUERY, "SELECT doc #>> '{a}'", '"#"'],
  [QUERY, 'SELECT a # b', '"#"'],
  [QUERY, "SELECT 'why?' -- a\nFROM t", '"?"'],
  [AFTER, 'UPDATE t SET n = n + 1\nWHERE id = :#id', 'line break'],
  [PASSWORD, 'a)&b', '")&"'],
  [PASSWORD, 'a%25b', '"%25"'],
  [FOLDER, 'a%41', '"%"'],
  [FOLDER, 'a?b', '"?"'],
  [FOLDER, 'a{', '"{"'],
  ['camel.source.endpoint.sObjectQuery', "Name LIKE '%de'", 'Camel 3'],
  [MESSAGE, '{"a":{"b":1}}', '"}}"'],
  ['camel.kamelet.postgresql-sink.password', 'abc\\d', 'backslash'],
  ['camel.kamelet.google-sheets-sink.range', 'A+B!A1', '"+"'],
])('%s refuses %j', (key, typed, cause) => {
  expect(refusalOf(key, typed)?.cause).toContain(cause)
})

test('whatever is typed is read back from what is stored', () => {
  const piece = fc.constantFrom(..."RAW( RAW{ ) } % %25 %250A 41 + & ? # ' -- \\ é a".split(' '), ' ', '\n')
  const text = fc.array(piece).map((pieces) => pieces.join(''))
  const key = fc.constantFrom(QUERY, AFTER, PREFIX, PASSWORD, FOLDER, MESSAGE)
  const holds = fc.property(key, text, (key, typed) => decodeValue(key, encodeValue(key, typed)) === typed)
  fc.assert(holds, { seed: 1, numRuns: 3000 })
})
