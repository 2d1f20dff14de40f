import { expect, test } from 'vitest'
import { Keyring } from './keyring'

const [A, B] = [1, 2].map((byte) => Buffer.alloc(32, byte).toString('base64'))
const place = { cluster: 'dev', name: 'orders' }

test('a sealed value has the stored form, differs each time, and opens', () => {
  const keyring = new Keyring([A])
  const [one, two] = [keyring.seal(place, 'password', 'pässword'), keyring.seal(place, 'password', 'pässword')]
  expect(one).toMatch(/^patchbay:sealed:1:[0-9a-f]{8}:[\w-]+$/)
  expect(one).not.toBe(two)
  expect(keyring.open(place, 'password', one)).toBe('pässword')
})

test('a sealed value does not open under another key, connector or cluster, nor as a note', () => {
  const keyring = new Keyring([A])
  const sealed = keyring.seal(place, 'password', 'x')
  expect(keyring.open(place, 'url', sealed)).toBeUndefined()
  expect(keyring.open({ ...place, name: 'other' }, 'password', sealed)).toBeUndefined()
  expect(keyring.open({ ...place, cluster: 'prod' }, 'password', sealed)).toBeUndefined()
  expect(keyring.openNote(place, sealed)).toBeUndefined()
  expect(keyring.open(place, 'password', sealed.slice(0, -4))).toBeUndefined()
})

test('the first key seals, and all open', () => {
  const old = new Keyring([A]).seal(place, 'k', 'x')
  const both = new Keyring([B, A])
  expect(both.open(place, 'k', old)).toBe('x')
  expect(new Keyring([B]).open(place, 'k', both.seal(place, 'k', 'y'))).toBe('y')
  expect(new Keyring([B]).openConfig(place, { k: old }).reason).toContain('The secret in k does not open')
})
