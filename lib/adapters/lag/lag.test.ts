import { expect, test } from 'vitest'
import { pauseSeconds } from '@/lib/adapters/traffic/traffic'
import { measure } from './measure'
import { Series } from './series'
import { subscriptionOf } from './subscription'
import { trendOf } from './trend'

function seriesOf(totals: (number | null)[], pauseMs = 10_000) {
  const series = new Series()
  totals.forEach((total, index) => series.add(index * pauseMs, total))
  return series
}
const times = (count: number, total: (index: number) => number) => Array.from({ length: count }, (_, i) => total(i))
const at = (partition: number, committed: number | null, end: number | null) => ({
  topic: 't',
  partition,
  committed,
  end,
})

const trend = (totals, { consuming = true, lags = [totals.at(-1)] } = {}) =>
  trendOf(
    seriesOf(totals).recent(),
    lags.map((lag) => ({ lag })),
    consuming,
  )
/** The trend as it is shown after each sample. */
const trends = (totals, options?) => totals.map((_, index) => trend(totals.slice(0, index + 1), options))

/** Totals, 10 s apart, of a sink that commits every 60 s. `produced` and `consumed` count records by the second. */
function committingEachMinute(phase, produced, consumed = produced) {
  return times(60, (i) => produced(i * 10) - consumed(Math.max(0, Math.floor((i * 10 - phase) / 60) * 60 + phase)))
}
const PHASES = [0, 1, 9, 17, 33, 59]

test.each([
  ['even traffic', (s) => s * 100],
  ['a record a minute', (s) => Math.floor(s / 60)],
  ['a record every 7 s', (s) => Math.floor(s / 7)],
  ['traffic that begins', (s) => Math.max(0, s - 250) * 100],
  ['traffic that ends', (s) => Math.min(s, 250) * 100],
  ['one burst', (s) => (s > 250 ? 357 : 0)],
])('a sink that keeps up with %s, and commits each minute, never grows or shrinks', (_, produced) => {
  for (const phase of PHASES) {
    const shown = trends(committingEachMinute(phase, produced))
    expect(shown.filter((each) => each === 'growing' || each === 'shrinking')).toEqual([])
    expect(new Set(shown.slice(14))).toEqual(new Set(['steady']))
  }
})

test('a sink that commits each minute is seen to fall behind, and to catch up', () => {
  for (const phase of PHASES) {
    const behind = committingEachMinute(
      phase,
      (s) => s * 100,
      (s) => s * 70,
    )
    expect(new Set(trends(behind).slice(24))).toEqual(new Set(['growing']))
    const ahead = committingEachMinute(
      phase,
      (s) => 1e6 + s * 100,
      (s) => s * 150,
    )
    expect(new Set(trends(ahead).slice(24))).toEqual(new Set(['shrinking']))
  }
})

test("a paused sink's lag grows from the first sample that is higher, until it has stood for three minutes", () => {
  const shown = trends([...times(30, () => 0), ...times(20, () => 357)], { consuming: false })
  expect(shown.slice(29)).toEqual(['steady', ...Array(17).fill('growing'), ...Array(3).fill('steady')])
  expect(trend([0, 357], { consuming: false })).toBe('growing')
  expect(trend([50, 0, 20], { consuming: false })).toBe('growing')
  expect(trend([357, 0], { consuming: false })).toBe('shrinking')
})

test('a running sink grows once a commit is overdue', () => {
  expect(trend([...times(30, () => 0), ...times(6, () => 357)])).toBe('steady')
  expect(trend([...times(30, (i) => (i % 6) * 500), ...times(9, () => 2600)])).toBe('growing')
})

test('the marker that ends a transaction in each partition is no growth', () => {
  expect(new Set(trends([...times(20, () => 0), ...times(20, () => 1)]).slice(1))).toEqual(new Set(['steady']))
  const three = [...times(20, () => 0), ...times(9, () => 3)]
  expect(trend(three, { lags: [1, 1, 1] })).toBe('steady')
  expect(trend(three, { lags: [3, 0, 0] })).toBe('growing')
})

test('a running sink has no trend before two commits were due', () => {
  expect(trend([0, 100, 200, 300, 400])).toBe('unknown')
})

test('a trend shows however small it is beside the total', () => {
  expect(trend(times(40, (i) => 1e9 + i))).toBe('growing')
  expect(trend(times(40, (i) => 1e9 - i))).toBe('shrinking')
})

test('an unknown total is kept as a gap, and starts no trend', () => {
  expect(trend([500, null, null, 500, 500, 500])).toBe('steady')
  expect(trend([500, 500, null])).toBe('unknown')
  expect(
    seriesOf([1, 2, null, 4], 600_000)
      .samples()
      .map(({ total }) => total),
  ).toEqual([2, null, 4])
})

test('a partition with no commit counts from its start, where the sink begins there', () => {
  const positions = { partitions: [at(0, 5, 5), at(1, null, 1000)] }
  expect(measure('g', positions, () => 600)).toMatchObject({ total: 400, partitions: [{ lag: 0 }, { lag: 400 }] })
  expect(measure('g', positions, () => null)).toMatchObject({ total: null, problem: expect.stringMatching(/no start/) })
  expect(measure('g', positions).partitions[1].lag).toBeNull()
  const resets = [undefined, ' Earliest', 'latest', 'by_duration:PT1H']
  const fromStart = (reset) => subscriptionOf('s', { 'consumer.override.auto.offset.reset': reset }).fromStart
  expect(resets.map(fromStart)).toEqual([true, true, false, false])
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
