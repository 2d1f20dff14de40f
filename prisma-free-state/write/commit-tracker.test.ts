import { expect, test } from 'vitest'
import { CommitTracker } from './commit-tracker'

/** A transaction with a batch in two of three guarded topics, and one in a topic that nobody reads. */
function watched({ cleaned = '' } = {}) {
  const taps = {}
  const guards = ['registry', 'control', 'other-registry'].map((topic) => ({
    topic,
    tap: (listener) => ((taps[topic] = listener), () => {}),
    mayHaveMissed: () => topic === cleaned,
  }))
  const tracker = new CommitTracker(guards)
  const commit = tracker.trackOffsets(
    ['registry', 'control', 'history'].map((topic) => ({ topic, partition: 0, offset: 7 })),
  )
  return {
    read: (topic, offset) => taps[topic]([{ partition: 0, offset }]),
    rebuild: (topic) => taps[topic]('reset'),
    outcome: () => tracker.outcomeOf(commit),
    tracker,
  }
}

test('a transaction is committed once every guarded table has read its part', () => {
  const { read, rebuild, outcome } = watched()
  read('registry', 6)
  expect(outcome()).toBe('unseen')
  read('registry', 7)
  read('control', 7)
  rebuild('control')
  expect(outcome()).toBe('committed')
})

test('a transaction that only one table has read is neither committed nor lost', () => {
  const { read, outcome } = watched()
  read('control', 7)
  read('registry', 8)
  expect(outcome()).toBe('unknown')
})

test('nothing is known of a transaction that the cleaner or a rebuild got to first', () => {
  expect(watched({ cleaned: 'registry' }).outcome()).toBe('unknown')
  const { read, rebuild, outcome } = watched()
  rebuild('registry')
  read('registry', 7)
  read('control', 7)
  expect(outcome()).toBe('unknown')
})

test('the rebuild of a table that the transaction did not write to hides nothing', () => {
  const { read, rebuild, outcome } = watched()
  rebuild('other-registry')
  expect(outcome()).toBe('unseen')
  read('registry', 7)
  read('control', 7)
  expect(outcome()).toBe('committed')
})

test.each([
  ['registry', 'unknown'],
  ['other-registry', 'unseen'],
])('after a rebuild of %s, a plain write to the registry is %s', (topic, outcome) => {
  const { rebuild, tracker } = watched()
  const commit = tracker.trackMessage({ topic: 'registry', key: 'a', value: '1' })
  rebuild(topic)
  expect(tracker.outcomeOf(commit)).toBe(outcome)
})
