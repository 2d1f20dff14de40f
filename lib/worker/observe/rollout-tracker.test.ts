import { expect, it } from 'vitest'
import { Watch } from './rollout-tracker'

const instance = (state) => ({ state, worker: 'w', trace: state === 'FAILED' ? 'old trace' : null })
const status = (state, ...tasks) => ({
  connector: instance(state),
  tasks: tasks.map((task, id) => ({ id, ...instance(task) })),
})

function doubtsAlong(...statuses) {
  const watch = new Watch()
  watch.distrust(0)
  return statuses.map((each) => (watch.saw(each), watch.doubts(1)))
}

it('doubts "running" after an update until the tasks have restarted', () => {
  const steps = [status('RUNNING', 'RUNNING'), status('UNASSIGNED', 'RUNNING'), status('RUNNING', 'UNASSIGNED')]
  expect(doubtsAlong(...steps)).toEqual([true, true, false])
})

it('doubts a failure for as long as any task shows the old trace', () => {
  const steps = [
    ['FAILED', 'FAILED'],
    ['RUNNING', 'FAILED'],
    ['RUNNING', 'RUNNING'],
  ]
  expect(doubtsAlong(...steps.map((tasks) => status('RUNNING', ...tasks)))).toEqual([true, true, false])
})

it('gives a failed task’s successor time to start, and then believes the failure', () => {
  const watch = new Watch()
  watch.distrust(0)
  watch.saw(status('RUNNING', 'FAILED'))
  expect([9000, 11_000].map((now) => watch.doubtIsOld(now))).toEqual([false, true])
})

it('believes an unmoved "running" once the tasks have the new config', () => {
  const watch = new Watch()
  watch.distrust(0, [{ key: 'period', before: '1', after: '2' }])
  const doubtsWith = (configs) => {
    watch.sawTaskConfigs(configs)
    watch.saw(status('RUNNING', 'RUNNING'))
    return watch.doubts(1)
  }
  expect([[], [{ period: '1' }], [{ period: '2' }]].map(doubtsWith)).toEqual([true, true, false])
})

it('awaits a run state until Connect shows it, and not for ever', () => {
  const watch = new Watch()
  watch.expect('paused', 0)
  watch.saw(status('RUNNING', 'RUNNING'))
  expect([watch.awaitsState(1), watch.awaitsState(60_000)]).toEqual([true, false])
  watch.saw(status('PAUSED', 'RUNNING'))
  expect(watch.active(1)).toBe(false)
})

it.each([
  ['paused', false],
  ['stopped', true],
])('a failed connector that was %s is still awaited: %s', (state, awaited) => {
  const watch = new Watch()
  watch.expect(state, 0)
  watch.saw(status('FAILED'))
  expect(watch.awaitsState(1)).toBe(awaited)
})
