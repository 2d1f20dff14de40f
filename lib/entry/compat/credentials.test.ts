import { expect, test } from 'vitest'
import { namedTeam, readCredentials } from './credentials'

const basic = (text: string) => `basic ${Buffer.from(text).toString('base64')}`

test('a token is the bearer or the password, colons and all', () => {
  expect(readCredentials('Bearer abc')).toEqual({ token: 'abc' })
  expect(readCredentials(basic('payments:a:b'))).toEqual({ user: 'payments', token: 'a:b' })
  expect(readCredentials(basic(':abc'))).toEqual({ user: '', token: 'abc' })
})

test.each([null, '', 'Bearer', 'Digest abc', basic('abc'), basic('abc:')])('%j holds no token', (header) => {
  expect(readCredentials(header)).toBeUndefined()
})

test('the header names any team, and the user only one that the caller could mean', () => {
  const teams = ['payments', 'growth']
  const engineer = { id: 'e', name: 'e', roles: [], teams: ['payments'] }
  const admin = { ...engineer, roles: ['admin' as const], teams: [] }
  expect(namedTeam(engineer, teams, 'growth', 'payments')).toBe('growth')
  expect(namedTeam(engineer, teams, null, 'payments')).toBe('payments')
  expect(namedTeam(engineer, teams, null, 'growth')).toBeUndefined()
  expect(namedTeam(admin, teams, null, 'growth')).toBe('growth')
  expect(namedTeam(admin, teams, null, 'jenkins')).toBeUndefined()
})
