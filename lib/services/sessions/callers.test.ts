import { expect, test } from 'vitest'
import { returnPath } from '@/lib/entry/auth/return-path'
import { callerFor } from './callers'

const settings = () => ({
  auth: { admins: ['root'], reviewers: ['platform'], operators: ['on-call'] },
  teams: { payments: { groups: ['pay-eu', 'pay-us'] }, growth: { groups: ['growth'] } },
})

test('groups give roles and teams', () => {
  const caller = callerFor(settings(), { id: 'u', name: 'u', groups: ['pay-us', 'on-call'] })
  expect(caller).toMatchObject({ roles: ['operator'], teams: ['payments'] })
})

test.each([
  ['/registry?q=a', '/registry?q=a'],
  ['https://elsewhere.example/x', '/'],
  ['//elsewhere.example', '/'],
  ['/\\elsewhere.example', '/'],
  ['/.//elsewhere.example', '/elsewhere.example'],
  [null, '/'],
])('after signing in, %s leads to %s', (next, path) => expect(returnPath(next, 'http://127.0.0.1:3000')).toBe(path))
