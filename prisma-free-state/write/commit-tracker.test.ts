import { expect, test } from 'vitest'
import { Witness } from './commit-tracker'

/** A transaction with a batch in two of three guarded topics, and one in a topic that nobody reads. */
function watched({ cleaned = '' } = {}) {
  const taps = {}
  const guards = ['registry', 'control', 'other-registry'].map((topic) => ({
    topic,
    tap: (listener) => ((taps[topic] = listener), () => {}),
    mayHaveMissed: () => topic === cleaned,
  }))
  const witness = new Witness(guards)
  const doubt = witness.expectAt(
    ['registry', 'control', 'history'].map((topic) => ({ topic, partition: 0, offset: 7 })),
  )
  return {
    read: (topic, offset) => taps[topic]([{ partition: 0, offset }]),
    rebuild: (topic) => taps[topic]('reset'),
    verdict: () => witness.verdictOn(doubt),
    witness,
  }
}

test('a transaction is committed once every guarded table has read its part', () => {
  const { read, rebuild, verdict } = watched()
  read('registry', 6)
  expect(verdict()).toBe('unseen')
  read('registry', 7)
  read('control', 7)
  rebuild('control')
  expect(verdict()).toBe('committed')
})

test('a transaction that only one table has read is neither committed nor lost', () => {
  const { read, verdict } = watched()
  read('control', 7)
  read('registry', 8)
  expect(verdict()).toBe('unknowable')
})

test('nothing is known of a transaction that the cleaner or a rebuild got to first', () => {
  expect(watched({ cleaned: 'registry' }).verdict()).toBe('unknowable')
  const { read, rebuild, verdict } = watched()
  rebuild('registry')
  read('registry', 7)
  read('control', 7)
  expect(verdict()).toBe('unknowable')
})

test('the rebuild of a table that the transaction did not write to hides nothing', () => {
  const { read, rebuild, verdict } = watched()
  rebuild('other-registry')
  expect(verdict()).toBe('unseen')
  read('registry', 7)
  read('control', 7)
  expect(verdict()).toBe('committed')
})

test.each([
  ['registry', 'unknowable'],
  ['other-registry', 'unseen'],
])('after a rebuild of %s, a plain write to the registry is %s', (topic, verdict) => {
  const { rebuild, witness } = watched()
  const doubt = witness.expectLike({ topic: 'registry', key: 'a', value: '1' })
  rebuild(topic)
  expect(witness.verdictOn(doubt)).toBe(verdict)
})
