import fc from 'fast-check'
import { expect, test } from 'vitest'
import { includes, sizeOf, union, without, type OffsetRange } from './offset-ranges'

const OFFSETS = [...Array(30).keys()]
const ranges = fc.array(fc.tuple(fc.nat(30), fc.nat(30)))
const covers = (list: OffsetRange[], offset: number) => list.some(([from, to]) => from <= offset && offset < to)

test('ranges behave as sets of offsets', () => {
  fc.assert(
    fc.property(ranges, ranges, (kept, removed) => {
      const rest = without(union(kept), removed)
      const expected = OFFSETS.filter((offset) => covers(kept, offset) && !covers(removed, offset))
      expect(OFFSETS.filter((offset) => includes(rest, offset))).toEqual(expected)
      expect(sizeOf(rest)).toBe(expected.length)
    }),
  )
})
