import { expect, test } from 'vitest'
import { pauseSeconds } from './lag'
import { measure } from './measure'
import { Series } from './series'
import { subscriptionOf } from './subscription'

function seriesOf(totals: (number | null)[], capacity = 180) {
  const series = new Series(capacity)
  totals.forEach((total, index) => series.add(index * 10_000, total))
  return series
}
const times = (count: number, total: (index: number) => number) => Array.from({ length: count }, (_, i) => total(i))
const at = (partition: number, committed: number | null, end: number | null) => ({
  topic: 't',
  partition,
  committed,
  end,
})

test('the rise and drop between commits is steady at every phase', () => {
  for (let count = 18; count < 30; count++) expect(seriesOf(times(count, (i) => (i % 6) * 1000)).trend()).toBe('steady')
})

test('a trend shows however small it is beside the total', () => {
  expect(seriesOf(times(40, (i) => 1e9 + i)).trend()).toBe('growing')
  expect(seriesOf(times(40, (i) => 1e9 - i)).trend()).toBe('shrinking')
})

test('an unknown total is kept as a gap, and starts no trend', () => {
  expect(seriesOf([500, null, null, 500, 500, 500]).trend()).toBe('steady')
  expect(
    seriesOf([1, 2, null, 4], 3)
      .samples()
      .map(({ total }) => total),
  ).toEqual([2, null, 4])
})

test('a total is unknown, not zero, when Kafka denies, hides or omits something', () => {
  expect(measure('g', { partitions: [at(0, 1, 5)], problem: 'Kafka denies access to the topic u' }).total).toBeNull()
  expect(measure('g', { partitions: [at(0, null, 5)] }).total).toBeNull()
  expect(measure('g', { partitions: [at(0, 5, 5), at(1, 5, null)] }).total).toBeNull()
  expect(measure('g', { partitions: [] }).total).toBeNull()
})

test('empty topics, and a commit past the end, are no lag', () => {
  expect(measure('g', { partitions: [at(0, null, 0)] }).total).toBe(0)
  expect(measure('g', { partitions: [at(0, 9, 2), at(1, 1, 4)] }).total).toBe(3)
})

test('a pattern matches whole names, and one that cannot be read leaves the topics to the commits', () => {
  expect(subscriptionOf('s', { 'topics.regex': 'a.|_.*' }).topics(['ab', 'abc', '__own'])).toEqual(['ab'])
  expect(subscriptionOf('s', { 'topics.regex': '(?!dlq).*' }).topics(['ab'])).toBeUndefined()
})

test('a sink whose topics are a reference is not measured', () => {
  expect(subscriptionOf('s', { topics: '${file:/a:b}' }).problem).toMatch(/topics is a reference/)
})

test('the pause grows with the sinks up to 30 s, and is never shorter than the setting', () => {
  expect([0, 1000, 1001, 5000].map((sinks) => pauseSeconds(10, sinks))).toEqual([10, 10, 20, 30])
  expect(pauseSeconds(120, 5000)).toBe(120)
})
