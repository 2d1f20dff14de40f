import { expect, test } from 'vitest'
import { Latest } from './latest'

function winners(...records: [key: string, value: string | null, partition: number, timestamp: number][]) {
  const latest = new Latest()
  records.forEach(([key, value, partition, timestamp], offset) =>
    latest.record({
      key,
      value: value === null ? null : Buffer.from(value),
      partition,
      timestamp,
      offset,
      headers: {},
    }),
  )
  const { live, ...rest } = latest.winners()
  return { live: live.map(({ value }) => String(value)), ...rest }
}

test('within a partition the later offset wins, whatever the clocks said', () => {
  expect(winners(['a', 'first', 0, 9], ['a', 'second', 0, 1]).live).toEqual(['second'])
})

test('in a tie a value beats a tombstone, and equal values are no tie', () => {
  expect(winners(['a', 'kept', 0, 5], ['a', null, 1, 5], ['b', 'same', 0, 6], ['b', 'same', 1, 6])).toEqual({
    live: ['kept', 'same'],
    deleted: [],
    ties: [{ key: 'a', partitions: [0, 1], taken: 0 }],
  })
})

test('a key that is not text is refused, with its place', () => {
  expect(() => winners(['\uFFFD', 'x', 3, 1])).toThrow(/partition 3, offset 0 is not UTF-8/)
})
