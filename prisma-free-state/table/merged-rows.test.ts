import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MergedRows } from './merged-rows'

type Written = [partition: number, timestamp: number, value: string | null]

function fold(log: Written[]) {
  const rows = new MergedRows(({ value }) => value?.toString())
  rows.records(
    log.map(([partition, timestamp, value], offset) => {
      const bytes = Buffer.from(value === null ? [1, 0] : [value.length * 2, ...Buffer.from(value), 0])
      return { partition, offset, timestamp, key: 'key', bytes, start: 0, end: bytes.length }
    }),
  )
  rows.replayed()
  return rows
}

test.each<[string, Written[], string | undefined]>([
  [
    'the later offset wins within a partition, whatever its timestamp',
    [
      [0, 9, 'a'],
      [0, 1, 'b'],
    ],
    'b',
  ],
  [
    'the newer timestamp wins between partitions',
    [
      [0, 9, 'a'],
      [1, 1, 'b'],
    ],
    'a',
  ],
  [
    'a tombstone hides an older record that comes after it',
    [
      [0, 9, null],
      [1, 1, 'b'],
    ],
    undefined,
  ],
  [
    'the higher partition wins a tie',
    [
      [1, 5, 'a'],
      [0, 5, 'b'],
    ],
    'a',
  ],
])('%s', (_, log, row) => {
  expect(fold(log).get('key')).toBe(row)
})

test('neither the order of partitions nor compaction changes the result', () => {
  const written = fc.tuple(fc.nat(3), fc.nat(4), fc.option(fc.constantFrom('a', 'b', 'c')))
  fc.assert(
    fc.property(fc.array(written), (log) => {
      const compacted = log.filter(([own], index) => index === log.findLastIndex(([partition]) => partition === own))
      const row = fold(log).get('key')
      for (const variant of [log, log.toSorted(([a], [b]) => b - a), compacted]) {
        const rows = fold(variant)
        expect(rows.get('key')).toBe(row)
        expect([rows.size, rows.splitKeys]).toEqual([row ? 1 : 0, compacted.length > 1 ? 1 : 0])
      }
    }),
  )
})

test('answers nothing during a rebuild', () => {
  const rows = fold([[0, 1, 'a']])
  rows.reset()
  expect(() => rows.get('key')).toThrow('being replayed')
})
