import { expect, it } from 'vitest'
import { ConnectError } from '@/lib/adapters/connect/errors'
import { Setbacks } from './backoff'

const live = (period, stateRevision = 's1') => ({ kind: 'live', config: { period }, record: { stateRevision } })

it.each([
  ['retry', [1000, 2000, 4000]],
  ['rejected', [30_000, 60_000, 120_000]],
])('waits longer after each %s', (code, delays) => {
  const setbacks = new Setbacks()
  const fail = () => (setbacks.failed('config', live('1'), new ConnectError(code, 'no'), 0), setbacks.nextTry(0))
  expect([fail(), fail(), fail()]).toEqual(delays)
})

it('tries a corrected config at once, but not the same one with a new run state', () => {
  const setbacks = new Setbacks()
  setbacks.failed('config', live('1'), new ConnectError('rejected', 'no'), 0)
  setbacks.review(live('1', 's2'))
  expect(setbacks.deferred(1)).toEqual(['config'])
  setbacks.review(live('2'))
  expect(setbacks.deferred(1)).toEqual([])
})

it('delays repairs that keep being needed, and starts afresh after a quiet time', () => {
  const setbacks = new Setbacks()
  const repairAt = (now) => (setbacks.repaired(now), setbacks.nextTry(now))
  expect([0, 1000, 6000, 900_000].map(repairAt)).toEqual([undefined, 6000, 16_000, undefined])
})

it("counts a name as contested from the third repair in a row, until a rival's next repair is overdue", () => {
  const setbacks = new Setbacks()
  const repairAt = (now) => (setbacks.repaired(now), setbacks.contestedFor())
  expect([0, 1000, 6000, 16_000, 900_000].map(repairAt)).toEqual([undefined, undefined, 35_000, 55_000, undefined])
})
