import { expect, test } from 'vitest'
import { Meter } from './meter'

/** The rates, by the second, of a sink that keeps up with `produced` and commits every so many seconds. */
function rates(produced, { every = 60, phase = 0, sample = 10, until = 1800, stallsAt = Infinity } = {}) {
  const meter = new Meter(0)
  const shown: [number, number | null][] = []
  for (let second = 0; second < until; second += sample) {
    const commitAt = Math.floor((Math.min(second, stallsAt) - phase) / every) * every + phase
    const committed = produced(commitAt)
    meter.add(second * 1000, committed, committed < produced(second))
    shown.push([second, meter.perSecond])
  }
  return (from: number, to = Infinity) => shown.filter(([at]) => at >= from && at < to).map(([, rate]) => rate)
}
const steady = (second) => Math.floor(1e6 + second * 100)

test.each([1, 10, 10.03, 30.2])('a sink that commits each minute is steady, when sampled every %d s', (sample) => {
  for (const phase of [0, 1, 9, 17, 33, 59]) {
    const between = rates(steady, { phase, sample })
    expect(between(0)).not.toContain(0)
    expect(between(160)).not.toContain(null)
    for (const rate of between(280)) expect(Math.abs(rate! - 100)).toBeLessThan(sample > 30 ? 21 : 7)
  }
})

test('a slow, steady sink never reads as zero', () => {
  const between = rates((second) => Math.floor(1000 + second / 7), { phase: 3 })
  for (const rate of between(200)) expect(rate).toBeCloseTo(1 / 7, 1)
})

test('a worker that commits every five minutes is steady once that has been seen', () => {
  expect(new Set(rates(steady, { every: 300, phase: 5 })(1000))).toEqual(new Set([100]))
})

test('a sink whose commit is overdue moves nothing', () => {
  const between = rates(steady, { phase: 5, stallsAt: 606 })
  expect(new Set(between(300, 701))).toEqual(new Set([100]))
  expect(new Set(between(701))).toEqual(new Set([0]))
})

test('a sink whose topic falls quiet comes to zero', () => {
  expect(new Set(rates((second) => steady(Math.min(second, 600)), { phase: 5 })(700))).toEqual(new Set([0]))
})

test('an offset that goes back is no traffic, and counts on from there', () => {
  const meter = new Meter(0)
  const shown = [1000, 1010, 0, 10].map((offset, second) => [meter.add(second * 1000, offset, false), meter.perSecond])
  expect(shown).toEqual([
    [false, null],
    [true, 10],
    [false, null],
    [true, 10],
  ])
})
