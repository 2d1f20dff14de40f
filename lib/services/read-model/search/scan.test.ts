import { expect, test } from 'vitest'
import { ConnectorIndex, searchFieldsOf } from './connector-index'
import { scanConnectors } from './scan'

const row = (name, more = {}) =>
  searchFieldsOf({
    name,
    cluster: 'dev',
    team: 'a',
    config: {},
    sync: 'synced',
    health: 'running',
    violations: [],
    hazards: [],
    ...more,
  })

function rowsOf(...all) {
  const rows = new ConnectorIndex()
  for (const each of all) rows.set(each)
  return rows
}
const names = (page) => page.rows.map(({ connector }) => connector.name)

test('a cursor keeps its place in a reversed order while rows come, go and move', () => {
  const rows = rowsOf(row('p', { team: 'z' }), row('q', { team: 'y' }), row('r', { team: 'x' }), row('s'))
  const page = (cursor?) => scanConnectors(rows, new Set(), { sort: '-team', cursor }, { rows: 2, bytes: Infinity })
  const first = page()
  expect(names(first)).toEqual(['p', 'q'])
  rows.delete({ cluster: 'dev', name: 'q' })
  rows.set(row('new', { team: 'zz' }))
  rows.set(row('s', { team: 'xx' }))
  expect(names(page(first.next))).toEqual(['s', 'r'])
})

test('attention covers health, sync, policy, a held write, and all of a cluster whose health is unknown', () => {
  const rows = rowsOf(
    row('degraded', { health: 'degraded' }),
    row('drifted', { sync: 'drifted' }),
    row('held', { sync: 'pending', changedBy: null }),
    row('paused', { health: 'paused', sync: 'pending', changedBy: 'Ada' }),
    row('policy', { violations: [{}] }),
  )
  const page = scanConnectors(rows, new Set(), { attention: 'true' }, { rows: 9, bytes: Infinity })
  expect(names(page)).toEqual(['degraded', 'drifted', 'held', 'policy'])
  expect(page.counts).toMatchObject({ attention: { true: 4, false: 1 }, sync: { synced: 2, drifted: 1, pending: 1 } })
  expect(names(scanConnectors(rows, new Set(['dev']), { attention: 'true' }, { rows: 9, bytes: Infinity }))).toEqual([
    'degraded',
    'drifted',
    'held',
    'paused',
    'policy',
  ])
  expect(
    names(scanConnectors(rows, new Set(['prod']), { attention: 'true' }, { rows: 9, bytes: Infinity })),
  ).not.toContain('paused')
})

test('a search follows edits and deletions, and joins no two values into one word', () => {
  const rows = rowsOf(row('p', { config: { a: 'Red', b: 'Fox' } }), row('q', { config: { a: 'red' } }), row('r'))
  const found = (q) => names(scanConnectors(rows, new Set(), { q }, { rows: 9, bytes: Infinity }))
  expect([found('RED'), found('ox re'), found('redfox')]).toEqual([['p', 'q'], ['p'], []])
  rows.delete({ cluster: 'dev', name: 'p' })
  rows.set(row('s', { config: { a: 'blue' } }))
  rows.set(row('t', { config: { a: 'fox' } }))
  rows.set(row('q', { config: { a: 'blue' } }))
  expect([found('red'), found('blue'), found('fox'), found('')]).toEqual([[], ['q', 's'], ['t'], ['q', 'r', 's', 't']])
})

test('a filter follows a change that moves no row, and a deletion', () => {
  const rows = rowsOf(row('p'), row('q'))
  const failed = () => names(scanConnectors(rows, new Set(), { health: 'failed' }, { rows: 9, bytes: Infinity }))
  expect(failed()).toEqual([])
  rows.set(row('q', { health: 'failed' }))
  expect(failed()).toEqual(['q'])
  rows.delete({ cluster: 'dev', name: 'q' })
  expect(failed()).toEqual([])
})
