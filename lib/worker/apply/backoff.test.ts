import { expect, it } from 'vitest'
import { ConnectError } from '@/lib/adapters/connect/errors'
import { Backoff } from './backoff'

const live = (period, stateRevision = 's1') => ({ kind: 'live', config: { period }, record: { stateRevision } })

it.each([
  ['retry', [1000, 2000, 4000]],
  ['rejected', [30_000, 60_000, 120_000]],
])('waits longer after each %s', (code, delays) => {
  const backoff = new Backoff()
  const fail = () => (backoff.failed('config', live('1'), new ConnectError(code, 'no'), 0), backoff.nextTry(0))
  expect([fail(), fail(), fail()]).toEqual(delays)
})

it('tries a corrected config at once, but not the same one with a new run state', () => {
  const backoff = new Backoff()
  backoff.failed('config', live('1'), new ConnectError('rejected', 'no'), 0)
  backoff.forgetObsolete(live('1', 's2'))
  expect(backoff.deferred(1)).toEqual(['config'])
  backoff.forgetObsolete(live('2'))
  expect(backoff.deferred(1)).toEqual([])
})

it('delays repairs that keep being needed, and starts afresh after a quiet time', () => {
  const backoff = new Backoff()
  const repairAt = (now) => (backoff.repaired(now), backoff.nextTry(now))
  expect([0, 1000, 6000, 900_000].map(repairAt)).toEqual([undefined, 6000, 16_000, undefined])
})

it("counts a name as contested from the third repair in a row, until a rival's next repair is overdue", () => {
  const backoff = new Backoff()
  const repairAt = (now) => (backoff.repaired(now), backoff.contestedFor())
  expect([0, 1000, 6000, 16_000, 900_000].map(repairAt)).toEqual([undefined, undefined, 35_000, 55_000, undefined])
})
