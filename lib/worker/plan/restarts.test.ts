import { expect, it } from 'vitest'
import { RestartClock } from '@/lib/worker/restart-clock'
import { restartSteps } from './restarts'

const autoRestart = { enabled: true, firstSeconds: 5, longestSeconds: 60, resetSeconds: 100 }
const TIME = 1_000_000

function step({ connector = 'RUNNING', task = 'FAILED', restarts, record, ...facts }) {
  const actual = { status: { connector: { state: connector }, tasks: [{ id: 0, state: task }] } }
  const live = { record: { state: 'running', ...record } }
  return restartSteps({ actual, autoRestart, time: TIME, ...facts }, live, { restarts })[0]
}

it('doubles the delay up to the longest', () => {
  const delays = [0, 1, 2, 5000].map((count) => step({ restarts: { count } }).restarts.nextAt - TIME)
  expect(delays).toEqual([5000, 10_000, 20_000, 60_000])
})

it('restarts once the time has come', () => {
  expect(step({ restarts: { count: 1, nextAt: TIME + 1 } })).toBeUndefined()
  expect(step({ restarts: { count: 1, nextAt: TIME } })).toEqual({ kind: 'restart' })
})

it.each([
  { connector: 'PAUSED' },
  { connector: 'STOPPED' },
  { task: 'RUNNING' },
  { connector: 'FAILED', record: { state: 'paused' } },
  { record: { autoRestart: false } },
  { autoRestart: { ...autoRestart, enabled: false } },
])('calls off a restart that is due, given %j', (given) => {
  expect(step({ ...given, restarts: { count: 0, nextAt: TIME } })).toEqual({ kind: 'schedule', restarts: undefined })
})

it('waits while the failure may be that of the previous config', () => {
  expect(step({ staleStatus: true })).toBeUndefined()
})

it('forgets the count only after a healthy while', () => {
  const healthySince = (time) => step({ task: 'RUNNING', restarts: { count: 3, healthySince: time } })
  expect(healthySince(undefined).restarts).toEqual({ count: 3, healthySince: TIME })
  expect(healthySince(TIME - 99_000)).toBeUndefined()
  expect(healthySince(TIME - 100_000)).toEqual({ kind: 'schedule', restarts: undefined })
})

it.each([2000, 3_600_000])('restarts on time although the clock goes back by %i ms', (jump) => {
  const [clock, restarts] = [new RestartClock(), { count: 0, nextAt: TIME + 5000 }]
  const after = (ms, back) => step({ restarts, time: clock.read(restarts.nextAt, ms, TIME + ms - back) })
  expect([after(0, 0), after(4999, jump), after(5000, jump)]).toEqual([undefined, undefined, { kind: 'restart' }])
})

it('does not wait for times that were noted before the clock went back', () => {
  const ahead = TIME + 3_600_000
  expect(step({ restarts: { count: 0, nextAt: ahead } })).toEqual({ kind: 'restart' })
  expect(step({ task: 'RUNNING', restarts: { count: 3, healthySince: ahead } }).restarts.healthySince).toBe(TIME)
})
