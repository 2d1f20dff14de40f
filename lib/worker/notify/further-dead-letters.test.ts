import { expect, test } from 'vitest'
import { furtherDeadLetters } from './further-dead-letters'

function summariesOf(steps: [now: number, count: number][]) {
  let told
  return steps.map(([now, count]) => {
    const state = { connector: 'a', team: null, warnings: [{ kind: 'dead-letters' as const, message: 'Look.', count }] }
    const result = furtherDeadLetters(told, { standing: ['dead-letters'], state, now, reminderMs: 100 })
    told = result.told
    return result.alerts[0]?.summary ?? result.dueAt
  })
}

test('further dead letters are told together, once the pause is over', () => {
  expect(
    summariesOf([
      [0, 1],
      [10, 2],
      [99, 5],
      [100, 5],
      [500, 5],
      [501, 6],
    ]),
  ).toEqual([
    undefined,
    100,
    100,
    '4 more dead letters since the last message. Look.',
    undefined,
    '1 more dead letter since the last message. Look.',
  ])
})

test('a new dead letter is news after others were dealt with', () => {
  expect(
    summariesOf([
      [0, 9],
      [200, 2],
      [201, 3],
    ]).at(-1),
  ).toMatch(/^1 more/)
})
