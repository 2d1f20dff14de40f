import { expect, test } from 'vitest'
import { goalStatus, type Goal } from './goal'

const task = { id: 0, state: 'RUNNING', worker: null, cause: null, hint: null, trace: null }
const pausedTask = { ...task, state: 'PAUSED' }
const running = {
  revision: 'r',
  state: 'running',
  sync: 'synced',
  health: 'running',
  message: null,
  warning: null,
  tasks: [task],
}
const status = (seen: object, goal: Partial<Goal> = {}) =>
  goalStatus({ name: 'a', revision: 'r', ...goal }, { ...running, ...seen } as Parameters<typeof goalStatus>[1])

test('a connector that was just saved has to have a task, and keep running for a while', () => {
  expect(status({})).toEqual({ obstacle: null, holdMs: 0 })
  expect(status({}, { fresh: true })).toEqual({ obstacle: null, holdMs: 3000 })
  expect(status({ tasks: [] }, { fresh: true })).toEqual({ obstacle: 'It has no task yet.', holdMs: Infinity })
  expect(status({ tasks: [], warning: 'No tasks' }, { fresh: true }).obstacle).toBeNull()
})

test('what is under way is waited for, a rejection is final, and a failure may still mend', () => {
  expect([status({ sync: 'pending', health: 'failed' }).holdMs, status({ health: 'unknown' }).holdMs]).toEqual([
    Infinity,
    Infinity,
  ])
  expect(status({ sync: 'rejected', message: 'No.' })).toEqual({ obstacle: 'Its sync is rejected. No.', holdMs: 0 })
  expect(status({ health: 'degraded', tasks: [task, { ...task, cause: 'Refused' }] })).toEqual({
    obstacle: 'Its health is degraded. Refused',
    holdMs: 10_000,
  })
})

test('another revision, or another run state, is not the goal', () => {
  expect(status({ revision: 'later' }).obstacle).toMatch('Another change')
  expect(status({}, { state: 'paused' }).obstacle).toMatch('Another change')
  expect(goalStatus({ name: 'a' }, undefined).obstacle).not.toBeNull()
  expect(goalStatus({ name: 'a', state: 'deleted' }, undefined).obstacle).toBeNull()
})

test.each(['rejected', 'drifted'])('a pause has taken effect although the config is %s', (sync) => {
  const pause = { revision: undefined, state: 'paused' } as const
  expect(status({ sync, state: 'paused', health: 'paused', tasks: [pausedTask] }, pause)).toEqual({
    obstacle: null,
    holdMs: 0,
  })
  expect(status({ sync, state: 'paused' }, pause).holdMs).toBe(10_000)
})

test.each([
  ['paused', 'synced'],
  ['paused', 'drifted'],
  ['stopped', 'synced'],
] as const)('a connector that is %s and %s is waited for while a task runs', (state, sync) => {
  const withTasks = (...tasks: object[]) =>
    status({ sync, state, health: state, tasks }, { revision: undefined, state })
  expect(withTasks(pausedTask, { ...task, id: 1 })).toEqual({ obstacle: 'Task 1 is still running.', holdMs: Infinity })
  expect(withTasks(pausedTask, { ...task, id: 1, state: 'FAILED' })).toEqual({ obstacle: null, holdMs: 0 })
})
