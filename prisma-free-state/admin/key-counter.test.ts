import { expect, test } from 'vitest'
import type { RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import { KeyCounter } from './key-counter'

/** A value of up to 63 bytes, and no headers. */
function record(key: string | null, value: string | null, partition = 0): RawRecord {
  const bytes = Buffer.from(value === null ? [1, 0] : [value.length * 2, ...Buffer.from(value), 0])
  return { partition, offset: 0, timestamp: 0, key, bytes, start: 0, end: bytes.length }
}

function count(...records: RawRecord[]) {
  const counter = new KeyCounter()
  counter.records([record('from an abandoned reading', 'x')])
  counter.reset()
  counter.records(records)
  return counter.result()
}

test('a tombstone deletes a key in its own partition alone', () => {
  expect(count(record('a', 'one', 2), record('a', 'two', 0), record('a', null, 0))).toMatchObject({
    keys: 1,
    liveKeys: 1,
    superseded: 1,
    scattered: { keys: 1, examples: [{ key: 'a', partitions: [0, 2] }] },
    kept: { values: 1, tombstones: 1, bytes: 6 },
  })
})

test('an empty key is a key, and an empty value is a value', () => {
  expect(count(record('', ''), record(null, null))).toMatchObject({ keys: 1, liveKeys: 1, keyless: 1, tombstones: 0 })
})

test('long keys that differ only at the end stay apart', () => {
  const [a, b] = ['a', 'b'].map((last) => record('k'.repeat(500) + last, 'v'))
  expect(count(a!, b!, a!)).toMatchObject({ keys: 2, superseded: 1 })
})
