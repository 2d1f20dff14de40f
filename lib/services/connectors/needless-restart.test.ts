import { expect, test } from 'vitest'
import { needlessRestart } from './needless-restart'

test.each([
  ['all', 'RUNNING', ['RUNNING'], true],
  ['all', 'PAUSED', ['PAUSED'], true],
  ['all', 'STOPPED', [], false],
  ['connector', 'STOPPED', [], false],
  [0, 'RUNNING', ['RUNNING'], true],
  ['failed', 'RUNNING', ['RUNNING'], false],
  ['failed', 'RUNNING', ['RUNNING', 'FAILED'], true],
  ['failed', 'FAILED', [], true],
  ['failed-connector', 'RUNNING', ['FAILED'], false],
  ['failed-connector', 'FAILED', [], true],
])('a restart of %s in a %s connector with the tasks %j does something: %s', (scope, state, tasks, happens) => {
  const status = { connector: { state }, tasks: tasks.map((each) => ({ state: each })) }
  expect(needlessRestart(status, scope) === null).toBe(happens)
})
