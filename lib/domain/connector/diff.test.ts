import { expect, test } from 'vitest'
import { diffStates } from './diff'

test.each([
  ['stopped', 'running'],
  ['running', 'paused'],
  [null, 'paused'],
] as const)('a run state that goes from %s to %s has a row', (before, after) => {
  expect(diffStates(before, after)).toEqual([{ key: '(run state)', before, after }])
})

test.each([
  ['paused', 'paused'],
  ['paused', null],
  [null, 'running'],
] as const)('a run state of %s that is asked to be %s has no row', (before, after) => {
  expect(diffStates(before, after)).toEqual([])
})
