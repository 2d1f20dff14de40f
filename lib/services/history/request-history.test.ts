import { expect, test } from 'vitest'
import { RequestHistory } from './request-history'

const connectorKey = { cluster: 'dev', name: 'a' }
const request = { ...connectorKey, id: 'r', against: 'one', updatedAt: 100 }
const EVENTS = {
  ask: { action: 'request', request: 'r' },
  amend: { action: 'amend', request: 'r' },
  reject: { action: 'reject', request: 'r' },
  create: { action: 'create', after: {} },
  edit: { action: 'edit', before: {}, after: {} },
  promote: { action: 'promote', before: {}, after: {} },
  restore: { action: 'restore', after: {} },
  other: { action: 'delete', name: 'b' },
}
function trailOf(steps: string, more = {}) {
  const trail = new RequestHistory()
  for (const [offset, step] of steps.split(' ').entries())
    trail.note(
      { ...connectorKey, at: 50, before: null, after: null, ...(EVENTS[step] ?? { action: step }), ...more },
      offset,
    )
  return trail
}

test.each([
  ['create ask edit promote other', undefined],
  ['create ask delete create', 'delete'],
  ['create ask delete restore reject', 'delete'],
  ['create ask release', 'release'],
  ['create ask outside-delete', 'outside-delete'],
  ['create ask create', 'create'],
  ['create delete create ask', undefined],
  ['create ask delete create amend', undefined],
])('after "%s", what has ended the connector of a request is %s', (steps, end) => {
  expect(trailOf(steps).endOf(request, false)).toBe(end)
})

test('an outside tombstone that waits for an admin ends nothing', () => {
  expect(trailOf('create ask outside-delete restore').endOf(request, true)).toBeUndefined()
})

test('a request for a new connector outlives a creation, but no deletion', () => {
  const ends = ['ask create', 'ask create delete'].map((steps) =>
    trailOf(steps).endOf({ ...request, against: null }, true),
  )
  expect(ends).toEqual([undefined, 'delete'])
})

test('a request that is older than history is judged by its time', () => {
  expect([99, 101].map((at) => trailOf('delete', { at }).endOf(request, false))).toEqual([undefined, 'delete'])
})

test('a key that one version of a request marks stays marked for all', () => {
  const trail = trailOf('amend', { markedSecret: ['pin'] })
  trail.note({ ...connectorKey, ...EVENTS.amend, markedSecret: ['code'] }, 1)
  expect([trail.marksOf('r'), trail.marksOf(undefined)]).toEqual([['code', 'pin'], []])
})
