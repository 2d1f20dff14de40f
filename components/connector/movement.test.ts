import { expect, test } from 'vitest'
import type { Health } from '@/lib/domain/connector/view'
import { WARNING_KINDS, type WarningKind } from '@/lib/domain/connector/warning'
import { movementOf } from './movement'

function said(health: Health, perSecond: number | null, deadLetters: number | null = 0, kinds: WarningKind[] = []) {
  const warnings = kinds.map((kind) => ({ kind, message: '', since: '' }))
  const { tone, state, trouble } = movementOf({ health, warning: null, warnings }, { perSecond, deadLetters })
  return [tone, state + trouble]
}

test('the rate is given in a unit that suits it', () => {
  expect([12_345.6, 0.98, 0.1, 0.001].map((rate) => said('running', rate))).toEqual(
    ['12,346 records a second', '1 record a second', '6 records a minute', '3.6 records an hour'].map((words) => [
      'success',
      `Data is moving at ${words}`,
    ]),
  )
})

test('a sink with dead letters is never green, even before its warning is raised', () => {
  expect(said('running', 20, 20)).toEqual(['warning', 'Data is moving at 20 records a second, but it has dead letters'])
  expect(said('running', 20, 20, ['dead-letters'])).toEqual(said('running', 20, 20))
})

test('no warning and no failed task leaves it green', () => {
  for (const kind of WARNING_KINDS) expect(said('running', 5, null, [kind])[0]).toBe('warning')
  expect(said('degraded', 5)[0]).toBe('warning')
})

test('a failed or paused connector moves nothing, whatever its last rate', () => {
  expect(said('failed', 5)).toEqual(['danger', 'No data is moving: the connector has failed'])
  expect(said('paused', 5)).toEqual(['neutral', 'No data is moving: the connector is paused'])
})

test('an unknown rate is not called zero', () => {
  expect(said('running', null)).toEqual(['neutral', 'It is not known whether data is moving'])
  expect(said('running', 0)).toEqual(['neutral', 'No data is moving at the moment'])
})
