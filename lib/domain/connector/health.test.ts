import { expect, it } from 'vitest'
import { healthOf } from './health'

it.each([
  ['RUNNING', ['RUNNING', 'RUNNING'], 'running'],
  ['RUNNING', [], 'running'],
  ['RUNNING', ['RUNNING', 'FAILED'], 'degraded'],
  ['RUNNING', ['FAILED'], 'failed'],
  ['FAILED', ['RUNNING'], 'failed'],
  ['RUNNING', ['UNASSIGNED'], 'starting'],
  ['RUNNING', ['PAUSED'], 'starting'],
  ['RESTARTING', ['FAILED'], 'starting'],
  ['PAUSED', ['RUNNING'], 'paused'],
  ['STOPPED', [], 'stopped'],
  ['DOZING', ['RUNNING'], 'unknown'],
  ['RUNNING', ['DOZING'], 'unknown'],
])('a %s connector with tasks %j is %s', (state, tasks, health) => {
  expect(healthOf({ connector: { state }, tasks: tasks.map((task, id) => ({ id, state: task })) })).toBe(health)
})

it('a connector with no status yet is starting', () => {
  expect(healthOf(undefined)).toBe('starting')
})
