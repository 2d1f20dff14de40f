import { expect, test } from 'vitest'
import { callerFor } from '@/lib/services/sessions/callers'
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

const withAdmins = (admins) => ({ teams: {}, auth: { ...settings().auth, admins, reviewers: [], operators: [] } })
const email = 'kim@example.com'

test.each([
  ["Entra ID's verified domain", { email, xms_edov: true }, { email }, true],
  ['a verdict as text, in userinfo', {}, { email: 'Kim@Example.com', email_verified: 'true' }, true],
  ["Entra ID's unverified domain", { email, xms_edov: false }, { email }, false],
  ['no verdict', { email }, { email }, false],
  ['a verified domain, but an unverified address', { email, xms_edov: true, email_verified: false }, {}, false],
  ['a verdict on another address', { email: 'eve@example.com', email_verified: true }, { email }, false],
  ['a verdict on no address', { xms_edov: true, preferred_username: email }, {}, false],
  ['verdicts that differ', { email, email_verified: true }, { email, email_verified: false }, false],
])('an address with %s', (_, idToken, userinfo, counts) => {
  const { groups, claimProblems } = identityFrom(withAdmins([email]), idToken, userinfo)
  expect([groups, claimProblems]).toEqual(counts ? [[email], undefined] : [[], ['unverified-email']])
})

test.each([
  ['root', 'root'],
  ['undefined', undefined],
  [email, '\u212Aim@example.com'],
])('the rights of %s do not go to the verified address %s', (admin, address) => {
  expect(identityFrom(withAdmins([admin]), { email: address, email_verified: true }, {}).groups).toEqual([])
})

test('a user name goes before an unverified address', () => {
  const name = (claims) => identityFrom(settings(), { email, preferred_username: 'eve', ...claims }, {}).name
  expect([name({}), name({ email_verified: true })]).toEqual(['eve', email])
})

test.each([
  [['root'], { _claim_names: { groups: 'src1' } }, ['too-many-groups']],
  [['root'], { hasgroups: true }, ['too-many-groups']],
  [['root'], { _claim_names: { address: 'src1' } }, ['no-groups-claim']],
  [['root'], { groups: [] }, undefined],
  [[email], {}, undefined],
  [['root'], { groups: ['/root'] }, ['group-paths-sent']],
  [['/root'], { groups: ['root'] }, ['group-names-sent']],
  [['/root'], { groups: ['/contractors/root'] }, undefined],
  [['root'], { groups: ['/contractors/root'] }, undefined],
])('with the admins %j, the claims %j give no rights, and the problems %j', (admins, claims, problems) => {
  const { groups, claimProblems } = identityFrom(withAdmins(admins), claims, {})
  expect([groups, claimProblems]).toEqual([[], problems])
})

test('groups that were left out do not matter where app roles give the rights', () => {
  const claims = { sub: '1', roles: ['root'], _claim_names: { groups: 'src1' }, hasgroups: true }
  expect(identityFrom(settings('roles'), claims, {})).toEqual({ id: 'user:1', name: '1', groups: ['root'] })
})
