import { expect, test } from 'vitest'
import { askedState } from './asked'

test('a request asks for its run state only until somebody asks for another', () => {
  const request = { state: 'running', base: { stateRevision: 'a' } }
  expect(askedState(request, { stateRevision: 'a' })).toBe('running')
  expect(askedState(request, { stateRevision: 'b' })).toBeUndefined()
  expect(askedState({ state: 'paused', base: null }, undefined)).toBe('paused')
})
