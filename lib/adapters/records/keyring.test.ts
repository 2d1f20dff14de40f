import { expect, test } from 'vitest'
import { Keyring } from './keyring'

const [A, B] = [1, 2].map((byte) => Buffer.alloc(32, byte).toString('base64'))
const connectorKey = { cluster: 'dev', name: 'orders' }

test('a sealed value has the stored form, differs each time, and opens', () => {
  const keyring = new Keyring([A])
  const [one, two] = [
    keyring.seal(connectorKey, 'password', 'pässword'),
    keyring.seal(connectorKey, 'password', 'pässword'),
  ]
  expect(one).toMatch(/^patchbay:sealed:1:[0-9a-f]{8}:[\w-]+$/)
  expect(one).not.toBe(two)
  expect(keyring.open(connectorKey, 'password', one)).toBe('pässword')
})

test('a sealed value does not open under another key, connector or cluster, nor as a note', () => {
  const keyring = new Keyring([A])
  const sealed = keyring.seal(connectorKey, 'password', 'x')
  expect(keyring.open(connectorKey, 'url', sealed)).toBeUndefined()
  expect(keyring.open({ ...connectorKey, name: 'other' }, 'password', sealed)).toBeUndefined()
  expect(keyring.open({ ...connectorKey, cluster: 'prod' }, 'password', sealed)).toBeUndefined()
  expect(keyring.openNote(connectorKey, sealed)).toBeUndefined()
  expect(keyring.open(connectorKey, 'password', sealed.slice(0, -4))).toBeUndefined()
})

test('the first key seals, and all open', () => {
  const old = new Keyring([A]).seal(connectorKey, 'k', 'x')
  const both = new Keyring([B, A])
  expect(both.open(connectorKey, 'k', old)).toBe('x')
  expect(new Keyring([B]).open(connectorKey, 'k', both.seal(connectorKey, 'k', 'y'))).toBe('y')
  expect(new Keyring([B]).openConfig(connectorKey, { k: old }).reason).toContain('The secret in k does not open')
})
