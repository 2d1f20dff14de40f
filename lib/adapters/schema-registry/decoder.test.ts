import { once } from 'node:events'
import { createServer } from 'node:http'
import avro from 'avsc'
import fc from 'fast-check'
import protobuf from 'protobufjs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { inspectSchemaRegistry } from '@/lib/tools/doctor/schema-registry'
import { PayloadDecoder } from './decoder'

/** Stands in for a registry under a path, to give it faults and hostile schemas. e2e/interop has a real one. */
async function startRegistry(answers, settings = {}) {
  const calls = []
  const server = createServer((request, response) => {
    calls.push({ url: request.url, login: request.headers.authorization })
    const answer = typeof answers === 'function' ? answers() : answers[request.url.replace(/^\/api|\?.*/g, '')]
    if (answer === 'hang') return
    response.statusCode = typeof answer === 'number' ? answer : answer ? 200 : 404
    response.end(JSON.stringify(answer ?? {}))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const all = { url: 'http://127.0.0.1:1', patchbayUrl: `http://127.0.0.1:${server.address().port}/api`, ...settings }
  const decoder = new PayloadDecoder(all)
  return { calls, settings: all, decode: (bytes, headers = {}, part = 'value') => decoder.decode(bytes, headers, part) }
}

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex')
const framed = (id, ...bodies) => Buffer.concat([hex(id.toString(16).padStart(10, '0')), ...bodies])
const record = (fields, name = 'Row') => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
})
const ofAvro = (schema, references) => ({ schema: JSON.stringify(schema), references })
const ofProto = (text, references) => ({ schemaType: 'PROTOBUF', schema: `syntax = "proto3"; ${text}`, references })
const withSchema = async (answer) => (await startRegistry({ '/schemas/ids/1': answer })).decode

test.each([
  ['{ "n": 9007199254740993, "d": 1.10 }', 'json'],
  ['42', 'json'],
  ['{"schema":{"type":"int64"},"payload":9007199254740993}', 'json-with-schema'],
  ['{"payload":1,"schema":null}', 'json-with-schema'],
  ['{"schema":"public","payload":1}', 'json'],
  ['{"schema":{},"payload":1,"more":2}', 'json'],
  ['{"a":1} and more', 'text'],
  ['{"a":1,}', 'text'],
  ['<b>\x1b[31mé', 'text'],
  ['', 'text'],
])('%j is %s, and stays as it was written', async (text, format) => {
  expect(await new PayloadDecoder(undefined).decode(Buffer.from(text), {}, 'value')).toEqual({ text, format })
})

test('JSON that is nested without end is text', async () => {
  const text = '['.repeat(500_000) + ']'.repeat(500_000)
  expect((await new PayloadDecoder(undefined).decode(Buffer.from(text), {}, 'value')).format).toBe('text')
})

test('integer keys are bytes, with nothing wrong, and do not keep values from being decoded', async () => {
  const { decode, calls } = await startRegistry({ '/schemas/ids/1': ofAvro('string') })
  for (const key of ['0000002a', '000000000000002a'])
    expect(await decode(hex(key), {}, 'key')).toEqual({ text: key, format: 'bytes' })
  expect(calls).toEqual([])
  const keys = Array.from({ length: 200 }, (_, index) => framed(100 + index, hex('010203')))
  const decoded = await Promise.all(keys.map((key) => decode(key, {}, 'key')))
  expect(decoded).toEqual(keys.map((key) => ({ text: key.toString('hex'), format: 'bytes' })))
  expect(calls.length).toBeLessThan(15)
  expect(await decode(framed(1, hex('0261')))).toEqual({ text: '"a"', format: 'avro' })
})

test('Avro keeps longs and decimals exact, through references, with one call for each schema', async () => {
  const money = { type: 'bytes', logicalType: 'decimal', precision: 30, scale: 2 }
  const place = record({ city: 'string' }, 'shop.Place')
  const rest = {
    amount: money,
    rate: 'float',
    note: ['null', 'string'],
    tags: { type: 'map', values: { type: 'array', items: 'boolean' } },
    kind: { type: 'enum', name: 'Kind', symbols: ['A', 'B'] },
  }
  const { decode, calls } = await startRegistry(
    {
      '/schemas/ids/1': ofAvro(record({ id: 'long', ...rest, to: 'shop.Place' }), [{ subject: 'a/b', version: 2 }]),
      '/subjects/a%2Fb/versions/2': ofAvro(place),
    },
    { auth: { username: 'made', password: 'up' } },
  )
  const row = {
    amount: hex('eeddef0b82167eeb'),
    rate: 0.1,
    note: 'é',
    tags: { a: [true] },
    kind: 'B',
    to: { city: 'X' },
  }
  const bytes = framed(
    1,
    hex('feffffffffffffffff01'),
    avro.Type.forSchema(record({ ...rest, to: place })).toBuffer(row),
  )
  const text =
    '{"id":9223372036854775807,"amount":-12345678901234567.89,"rate":0.1,"note":"é","tags":{"a":[true]},"kind":"B","to":{"city":"X"}}'
  expect(await Promise.all([decode(bytes), decode(bytes)])).toEqual(Array(2).fill({ text, format: 'avro' }))
  await decode(bytes)
  expect(calls).toEqual([
    { url: '/api/schemas/ids/1', login: `Basic ${btoa('made:up')}` },
    { url: '/api/subjects/a%2Fb/versions/2?deleted=true', login: `Basic ${btoa('made:up')}` },
  ])
})

test.each([
  ['billions of nulls', { type: 'array', items: 'null' }, 'feffffffff0f00', 'far more items'],
  ['billions of empty records', { type: 'array', items: record({}) }, 'feffffffff0f00', 'far more items'],
  ['endless nesting', record({ next: ['null', 'Row'] }), '02'.repeat(100_000), 'nested more than'],
  ['a record that holds itself', record({ next: 'Row' }), '', 'nested more than'],
  ['trailing bytes', 'int', '0202', 'left over'],
  ['a string longer than itself', 'string', 'feffffff0f61', 'ends too early'],
  ['a negative length', { type: 'array', items: 'string' }, 'feffffff0f01', 'negative length'],
  ['a branch that the union lacks', ['null', 'int'], '08', 'union lacks'],
])('Avro with %s is left as bytes', async (_, schema, body, problem) => {
  const decode = await withSchema(ofAvro(schema))
  expect(await decode(framed(1, hex(body)))).toMatchObject({
    format: 'bytes',
    problem: expect.stringContaining(problem),
  })
})

test('a very long Avro record is cut, and says so', async () => {
  const decode = await withSchema(ofAvro('string'))
  const { text, ...rest } = await decode(framed(1, avro.Type.forSchema('string').toBuffer('a'.repeat(3_000_000))))
  expect([text.length, rest]).toEqual([
    1_000_000,
    { format: 'avro', problem: expect.stringContaining('Only the first') },
  ])
})

const ORDER = `package shop; import "place.proto"; import "google/protobuf/timestamp.proto";
  enum Kind { A = 0; B = 1; }
  message First { string name = 1; }
  message Outer { message Order {
    int64 low = 1; uint64 high = 2; repeated sint32 counts = 3; map<int32, string> notes = 4; Kind kind = 5;
    geo.Place to = 6; google.protobuf.Timestamp paid_at = 7; confluent.type.Decimal amount = 8; Order next = 9;
  } }`
const PLACE = 'package geo; message Place { string city = 1; }'
const protoRegistry = () =>
  startRegistry({
    '/schemas/ids/1': ofProto(ORDER, [{ subject: 'place', version: 1 }]),
    '/schemas/guids/00112233-4455-6677-8899-aabbccddeeff': ofProto(ORDER),
    '/subjects/place/versions/1': ofProto(PLACE),
  })

test('Protobuf follows the message indexes and references, keeps longs exact, and generates no code', async () => {
  const root = new protobuf.Root()
  const known = [
    'package google.protobuf; message Timestamp { int64 seconds = 1; }',
    'package confluent.type; message Decimal { bytes value = 1; int32 scale = 3; }',
  ]
  for (const text of [ORDER, PLACE, ...known]) protobuf.parse(ofProto(text).schema, root, { keepCase: true })
  const type = root.resolveAll().lookupType('shop.Outer.Order')
  const order = type.fromObject({
    ...{ low: '-9223372036854775808', high: '18446744073709551615', counts: [-1, 2], notes: { 7: 'x' }, kind: 'B' },
    ...{ to: { city: 'X' }, paid_at: { seconds: 5 }, amount: { value: hex('04d2'), scale: 2 } },
  })
  const bytes = framed(1, hex('04 02 00'), type.encode(order).finish(), hex('7801'))
  const { decode } = await protoRegistry()
  expect(await decode(framed(1, hex('00 0a0161')))).toEqual({ text: '{"name":"a"}', format: 'protobuf' })

  const fresh = await protoRegistry()
  const compile = vi.spyOn(globalThis, 'Function')
  onTestFinished(() => compile.mockRestore())
  expect((await fresh.decode(bytes)).text).toBe(
    '{"low":-9223372036854775808,"high":18446744073709551615,"counts":[-1,2],"notes":{"7":"x"},"kind":"B","to":{"city":"X"},"paid_at":{"seconds":5},"amount":12.34,"15":1}',
  )
  expect(compile).not.toHaveBeenCalled()
})

test('a header names the schema by its GUID, for its own part of the record', async () => {
  const { decode } = await protoRegistry()
  const headers = { __value_schema_id: hex('01 00112233445566778899aabbccddeeff 04 02 00') }
  expect(await decode(hex('2801'), headers)).toEqual({ text: '{"kind":"B"}', format: 'protobuf' })
  expect(await decode(Buffer.from('k'), headers, 'key')).toEqual({ text: 'k', format: 'text' })
})

test('Protobuf that is nested without end, or names no message, is left as bytes', async () => {
  const { decode } = await protoRegistry()
  let body = Buffer.alloc(0)
  for (let depth = 0; depth < 1000; depth++) body = protobuf.Writer.create().uint32(74).bytes(body).finish()
  expect((await decode(framed(1, hex('040200'), body))).problem).toContain('nested more than')
  expect((await decode(framed(1, hex('feffffff07 02 00 00')))).problem).toContain('the schema lacks')
})

test('any bytes give valid JSON or a reason', async () => {
  const schema = record({ a: ['null', 'long', { type: 'map', values: 'Row' }], b: { type: 'array', items: 'double' } })
  const decoders = [await withSchema(ofAvro(schema)), (await protoRegistry()).decode]
  const byte = fc.oneof(fc.nat(12), fc.nat(255))
  await fc.assert(
    fc.asyncProperty(fc.array(byte), fc.nat(1), async (body, which) => {
      const { text, format, problem } = await decoders[which](
        framed(1, which ? hex('040200') : hex(''), Buffer.from(body)),
      )
      if (format === 'bytes') expect(problem).toMatch(/^It does not fit schema 1/)
      else expect(JSON.parse(text)).toBeTypeOf('object')
    }),
    { numRuns: 1000 },
  )
})

test('JSON Schema stays as it was written', async () => {
  const decode = await withSchema({ schemaType: 'JSON', schema: '{}' })
  const text = '{"n": 9007199254740993}'
  expect(await decode(framed(1, Buffer.from(text)))).toEqual({ text, format: 'json-schema' })
})

const CODE = "a'];globalThis.ran=1;this['"
test.each([
  ["code in a field's name", ofAvro(record({ [CODE]: 'int' }))],
  ['code in a namespace', ofAvro(['null', { ...record({}), namespace: CODE }])],
  ['a type that is a property of every object', ofAvro(record({ a: { type: 'constructor', name: 'X' } }))],
  ['endless nesting', { schema: '['.repeat(100_000) + ']'.repeat(100_000) }],
  ["code in a message's name", ofProto('message a(){globalThis.ran=1} {}')],
  ['endless messages', ofProto('message A {'.repeat(50_000))],
  ['megabytes of text', ofProto(' '.repeat(5_000_000))],
])('a schema with %s is refused', async (_, answer) => {
  const { format, problem } = await (await withSchema(answer))(framed(1, hex('00')))
  expect([format, problem, globalThis.ran]).toEqual([
    'bytes',
    expect.stringMatching(/cannot be read|too large/),
    undefined,
  ])
})

test('references that form a circle are each fetched once', async () => {
  const answer = ofProto('message A {}', [{ subject: 'a', version: 1 }])
  const { decode, calls } = await startRegistry(() => answer)
  expect([(await decode(framed(1, hex('00')))).text, calls.length]).toEqual(['{}', 2])
})

test.each([
  ['hangs', 'hang', 'did not answer in time'],
  ['lacks the id', undefined, 'has no schema 1'],
  ['refuses the login', 401, "refuses Patchbay's login"],
  ['fails', 500, 'HTTP 500'],
])('a registry that %s leaves the bytes and the reason, after one call', async (_, answer, problem) => {
  const { decode, calls } = await startRegistry(() => answer)
  for (let round = 0; round < 50; round++)
    expect(await decode(framed(1, hex('02')))).toEqual({
      text: '000000000102',
      format: 'bytes',
      problem: expect.stringContaining(problem),
    })
  expect(calls).toHaveLength(1)
})

test('the doctor tells a registry that works from one that refuses, and from another service', async () => {
  const check = async (answer) =>
    inspectSchemaRegistry('dev', (await startRegistry({ '/schemas/types': answer })).settings)
  expect(await check(['AVRO'])).toMatchObject({ level: 'ok' })
  expect(await check(401)).toMatchObject({ level: 'warning', summary: expect.stringContaining("Patchbay's login") })
  expect(await check({})).toMatchObject({ level: 'warning', summary: expect.stringContaining("Confluent's API") })
})
