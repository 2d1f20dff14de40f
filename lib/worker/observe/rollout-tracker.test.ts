import { expect, it } from 'vitest'
import { RolloutTracker } from './rollout-tracker'

const instance = (state) => ({ state, worker: 'w', trace: state === 'FAILED' ? 'old trace' : null })
const status = (state, ...tasks) => ({
  connector: instance(state),
  tasks: tasks.map((task, id) => ({ id, ...instance(task) })),
})

function staleAlong(...statuses) {
  const rollout = new RolloutTracker()
  rollout.expectConfig(0)
  return statuses.map((each) => (rollout.saw(each), rollout.isStale(1)))
}

it('takes as stale "running" after an update until the tasks have restarted', () => {
  const steps = [status('RUNNING', 'RUNNING'), status('UNASSIGNED', 'RUNNING'), status('RUNNING', 'UNASSIGNED')]
  expect(staleAlong(...steps)).toEqual([true, true, false])
})

it('takes as stale a failure for as long as any task shows the old trace', () => {
  const steps = [
    ['FAILED', 'FAILED'],
    ['RUNNING', 'FAILED'],
    ['RUNNING', 'RUNNING'],
  ]
  expect(staleAlong(...steps.map((tasks) => status('RUNNING', ...tasks)))).toEqual([true, true, false])
})

it('gives a failed task’s successor time to start, and then believes the failure', () => {
  const rollout = new RolloutTracker()
  rollout.expectConfig(0)
  rollout.saw(status('RUNNING', 'FAILED'))
  expect([9000, 11_000].map((now) => rollout.staleTimedOut(now))).toEqual([false, true])
})

it('believes an unmoved "running" once the tasks have the new config', () => {
  const rollout = new RolloutTracker()
  rollout.expectConfig(0, [{ key: 'period', before: '1', after: '2' }])
  const staleWith = (configs) => {
    rollout.sawTaskConfigs(configs)
    rollout.saw(status('RUNNING', 'RUNNING'))
    return rollout.isStale(1)
  }
  expect([[], [{ period: '1' }], [{ period: '2' }]].map(staleWith)).toEqual([true, true, false])
})

it('awaits a run state until Connect shows it, and not for ever', () => {
  const rollout = new RolloutTracker()
  rollout.expect('paused', 0)
  rollout.saw(status('RUNNING', 'RUNNING'))
  expect([rollout.awaitsState(1), rollout.awaitsState(60_000)]).toEqual([true, false])
  rollout.saw(status('PAUSED', 'RUNNING'))
  expect(rollout.active(1)).toBe(false)
})

it.each([
  ['paused', false],
  ['stopped', true],
])('a failed connector that was %s is still awaited: %s', (state, awaited) => {
  const rollout = new RolloutTracker()
  rollout.expect(state, 0)
  rollout.saw(status('FAILED'))
  expect(rollout.awaitsState(1)).toBe(awaited)
})
