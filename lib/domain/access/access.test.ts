import { expect, test } from 'vitest'
import { rightsOn } from '@/lib/adapters/settings/rights'
import { authoriseOperating, refusalsFor } from './access'

const payments = {
  access: 'edit',
  topicPrefixes: ['payments.'],
  clusters: { prod: { access: 'operate', topicPrefixes: [] } },
}
const settings = { clusters: { dev: {}, prod: {}, trial: { readOnly: true } }, teams: { payments } }
const allowed = (caller, cluster) =>
  Object.entries(refusalsFor({ roles: [], teams: [], ...caller }, rightsOn(settings, cluster), 'payments'))
    .filter(([, refusal]) => refusal === null)
    .map(([action]) => action)

test("a team's rights can differ by cluster", () => {
  expect(allowed({ teams: ['payments'] }, 'dev')).toEqual(['edit', 'operate', 'traces'])
  expect(allowed({ teams: ['payments'] }, 'prod')).toEqual(['operate', 'traces'])
  expect(rightsOn(settings, 'prod').teams.get('payments').topicPrefixes).toEqual([])
  expect(refusalsFor({ roles: [], teams: ['payments'] }, rightsOn(settings, 'prod'), 'payments').edit).toBe(
    'On prod, payments may only operate. This needs an admin.',
  )
})

test('on a read-only cluster not even an admin changes anything', () => {
  expect(allowed({ roles: ['admin'] }, 'trial')).toEqual(['traces'])
})

test.each([
  ['dev', 'unmanaged', 'Patchbay does not manage "orders". An admin can adopt it.'],
  ['dev', 'synced', 'This needs an operator or an admin.'],
  ['trial', 'unmanaged', 'The settings make trial read-only.'],
])('on %s, an engineer who pauses a teamless connector that is %s hears what would help', (cluster, sync, refusal) => {
  const connector = { name: 'orders', team: null, sync }
  expect(() => authoriseOperating({ roles: [], teams: ['payments'] }, rightsOn(settings, cluster), connector)).toThrow(
    refusal,
  )
})
