import { expect, test } from 'vitest'
import { isAddress } from './kept-secrets'
import { promotedConfig } from './promotion'

const source = {
  'connection.url': 'jdbc:h2://dev',
  password: '[hidden]',
  'batch.size': '50',
  user: '${file:/dev:user}',
}
const target = { ...source, 'connection.url': 'jdbc:h2://prod', 'batch.size': '10', user: '${file:/prod:user}' }
const promote = (from: Record<string, string>, to: Record<string, string>, asked = {}) =>
  promotedConfig(from, to, isAddress, asked).config

test('the target keeps its addresses, secrets and references, and takes the rest', () => {
  expect(promote(source, { ...target, token: '[hidden]', old: 'x' })).toEqual({
    ...target,
    token: '[hidden]',
    'batch.size': '50',
  })
})

test('an address that only the source has stays out of a target that exists', () => {
  expect(promote({ ...source, 'proxy.host': 'dev-proxy' }, target)).not.toHaveProperty(['proxy.host'])
})

test('a choice overrides the default, but never copies a secret over a reference', () => {
  const keep = { 'connection.url': false, 'batch.size': true, password: false }
  expect(promote(source, { ...target, password: '${file:/prod:password}' }, { keep })).toMatchObject({
    'connection.url': 'jdbc:h2://dev',
    'batch.size': '10',
    password: '${file:/prod:password}',
  })
})

test('a new target is asked about its own keys, and an empty value leaves one out', () => {
  const { config, choices } = promotedConfig(source, undefined, isAddress, { values: { user: '' } })
  expect(choices.map(({ key }) => key)).toEqual(['connection.url', 'password', 'user'])
  expect(config).toEqual({ 'connection.url': 'jdbc:h2://dev', password: '[hidden]', 'batch.size': '50' })
})
