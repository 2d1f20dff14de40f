import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import Encoder from 'kafkajs/src/protocol/encoder.js'
import encodeRecord from 'kafkajs/src/protocol/recordBatch/record/v0/index.js'
import lz4 from 'lz4js'
import snappy from 'snappyjs'
import { expect, test } from 'vitest'
import { decodeBatches, positionAfter } from './decode-batches'
import { toLogRecord } from './raw-record'

const TIME = 1_700_000_000_000
const TRANSACTIONAL = 0x10

function batch(baseOffset, records, { attributes = 0, producer = -1, span = records.length, pack = (b) => b } = {}) {
  const encoded = records.map((record, offsetDelta) => encodeRecord({ offsetDelta, value: 'v', ...record }).buffer)
  const body = new Encoder()
    .writeInt32(0)
    .writeInt8(2)
    .writeInt32(0)
    .writeInt16(attributes)
    .writeInt32(span - 1)
    .writeInt64(TIME)
    .writeInt64(TIME + 99)
    .writeInt64(producer)
    .writeInt16(0)
    .writeInt32(0)
    .writeInt32(records.length)
    .writeBuffer(Buffer.from(pack(Buffer.concat(encoded))))
  return new Encoder().writeInt64(baseOffset).writeBytes(body.buffer).buffer
}

const sent = (offset, producer, key) => batch(offset, [{ key }], { attributes: TRANSACTIONAL, producer })
const marker = (offset, producer, outcome) =>
  batch(offset, [{ key: Buffer.from([0, 0, 0, outcome === 'commit' ? 1 : 0]) }], { attributes: 0x30, producer })

function decode(batches, { from = 0, aborted = [] } = {}) {
  const fetched = { partition: 0, highWatermark: 0, aborted, batches: Buffer.concat(batches) }
  const { records, position, cleanedTo } = decodeBatches(fetched, from)
  return { position, cleanedTo, records: records.map(toLogRecord), keys: records.map(({ key }) => key) }
}

test('any keys, values and headers come back as they were written', () => {
  const text = fc.string({ unit: 'grapheme' })
  const bytes = fc.uint8Array({ maxLength: 300 }).map((array) => Buffer.from(array))
  const record = fc.record({ key: fc.option(text), value: fc.option(bytes), headers: fc.dictionary(text, bytes) })
  fc.assert(
    fc.property(fc.array(record, { minLength: 1 }), fc.maxSafeNat(), (records, seed) => {
      const base = seed % 2 ** 50
      const read = decode([batch(base, records)]).records
      expect(read).toEqual(records.map((each, n) => ({ ...each, partition: 0, offset: base + n, timestamp: TIME })))
    }),
  )
})

test('an empty value is not a tombstone', () => {
  const { records } = decode([batch(0, [{ value: Buffer.alloc(0) }, { value: null }])])
  expect(records.map(({ value }) => value)).toEqual([Buffer.alloc(0), null])
})

test("a timestamp is the producer's, or the broker's where the topic says so", () => {
  const records = [{ timestampDelta: -(2 ** 35) }]
  const read = decode([batch(0, records), batch(1, records, { attributes: 0x08 })]).records
  expect(read.map(({ timestamp }) => timestamp)).toEqual([TIME - 2 ** 35, TIME + 99])
})

test('batches that compaction has emptied or thinned move the position past their last offset', () => {
  expect(decode([batch(0, [], { span: 5 })])).toMatchObject({ keys: [], position: 5 })
  expect(decode([batch(5, [{ key: 'a' }], { span: 4 })])).toMatchObject({ keys: ['a'], position: 9 })
})

test('offsets that the cleaner removed are told from those of an aborted transaction', () => {
  const aborted = [{ producerId: 7n, firstOffset: 0 }]
  expect(decode([sent(0, 7, 'a'), marker(1, 7, 'abort'), batch(2, [{}])], { aborted }).cleanedTo).toBe(0)
  expect(decode([batch(0, [{}]), batch(3, [{}]), batch(4, [{}])]).cleanedTo).toBe(3)
  expect(decode([batch(0, [{}], { span: 2 }), batch(2, [{}])]).cleanedTo).toBe(2)
})

test('records below the position are dropped', () => {
  expect(decode([batch(0, [{ key: 'a' }, { key: 'b' }])], { from: 1 })).toMatchObject({ keys: ['b'], position: 2 })
})

test('a last batch that is cut off anywhere is left for the next fetch', () => {
  const second = batch(1, [{ key: 'b' }])
  for (let length = 0; length < second.length; length++) {
    expect(decode([batch(0, [{ key: 'a' }]), second.subarray(0, length)])).toMatchObject({ keys: ['a'], position: 1 })
  }
})

test('nested aborts, listed in the order of their ends, hide only their own records', () => {
  const log = [
    [sent(0, 1, 'outer'), sent(1, 2, 'inner'), sent(2, 3, 'honest'), marker(3, 2, 'abort'), sent(4, 2, 'retried')],
    [sent(5, 1, 'outer'), marker(6, 1, 'abort'), marker(7, 2, 'commit'), marker(8, 3, 'commit')],
  ].flat()
  const aborted = [
    { producerId: 2n, firstOffset: 1 },
    { producerId: 1n, firstOffset: 0 },
  ]
  expect(decode(log, { aborted })).toMatchObject({ keys: ['honest', 'retried'], position: 9 })
})

test("a producer's commit before its abort is kept", () => {
  const log = [sent(0, 1, 'kept'), marker(1, 1, 'commit'), sent(2, 1, 'aborted'), marker(3, 1, 'abort')]
  expect(decode(log, { aborted: [{ producerId: 1n, firstOffset: 2 }] }).keys).toEqual(['kept'])
})

function xerial(data) {
  const framed = new Encoder().writeBuffer(Buffer.from('\x82SNAPPY\0', 'latin1')).writeInt32(1).writeInt32(1)
  return framed.writeBytes(snappy.compress(data.subarray(0, 9))).writeBytes(snappy.compress(data.subarray(9))).buffer
}

test.each([
  ['gzip', 1, gzipSync],
  ['bare snappy', 2, snappy.compress],
  ["Java's framed snappy", 2, xerial],
  ['lz4', 3, (data) => lz4.compress(data)],
])('%s is unpacked', (_, attributes, pack) => {
  const value = Buffer.from('again '.repeat(100))
  expect(decode([batch(0, [{ key: 'a', value }], { attributes, pack })]).records).toMatchObject([{ key: 'a', value }])
})

test('what cannot be decoded is an error, never a gap', () => {
  expect(() => decode([batch(0, [{}], { attributes: 5 })])).toThrow('unknown compression codec 5')
  expect(() => decode([batch(0, [{}]).fill(1, 16, 17)])).toThrow('message format 1')
  expect(() => decode([batch(0, [{}], { pack: (data) => data.subarray(0, -2) })])).toThrow('malformed')
})

test('the next fetch starts where decoding ends, wherever the last one was cut off', () => {
  const log = Buffer.concat([sent(3, 7, 'a'), marker(4, 7, 'commit'), batch(5, [], { span: 4 }), batch(20, [{}, {}])])
  for (let length = 0; length <= log.length; length++) {
    const fetched = { partition: 0, highWatermark: 22, aborted: [], batches: log.subarray(0, length) }
    for (const from of [0, 3, 21]) expect(positionAfter(fetched, from)).toBe(decodeBatches(fetched, from).position)
  }
})

test('a header may be named __proto__', () => {
  const [{ headers }] = decode([batch(0, [{ headers: { ['__proto__']: 'a', other: 'b' } }])]).records
  expect(Object.keys(headers)).toEqual(['__proto__', 'other'])
})
