import { expect, test } from 'vitest'
import { callerFor } from './callers'
import { identityFrom } from './claims'

const settings = (groupsClaim = 'groups') => ({
  auth: { oidc: { groupsClaim }, admins: ['root'], reviewers: ['platform'], operators: ['on-call'] },
  teams: { payments: { groups: ['pay-eu', 'pay-us'] }, growth: { groups: ['growth'] } },
})

test('groups come from the ID token or userinfo, and only named ones are kept', () => {
  const many = Array.from({ length: 400 }, (_, i) => `group-${i}`)
  const identity = identityFrom(settings(), { sub: '1', groups: [...many, 'growth'] }, { groups: 'root', email: 'a@b' })
  expect(identity).toEqual({ id: 'user:1', name: 'a@b', groups: ['root', 'growth'] })
})

test('the groups claim may be nested, or have dots in its name', () => {
  expect(identityFrom(settings('realm.roles'), { realm: { roles: ['root'] } }, {}).groups).toEqual(['root'])
  expect(identityFrom(settings('https://a.b/g'), { 'https://a.b/g': ['root'] }, {}).groups).toEqual(['root'])
})

test('a role can name an e-mail address, which counts only if the provider has verified it', () => {
  const named = { ...settings(), auth: { ...settings().auth, admins: ['Admin@example.com'] } }
  const roles = (claims) => callerFor(named, identityFrom(named, { email: 'admin@example.com', ...claims }, {})).roles
  expect(roles({ email_verified: true })).toEqual(['admin'])
  expect(roles({ email_verified: false })).toEqual([])
  expect(roles({})).toEqual([])
})
