import { expect, test } from 'vitest'
import { EVENTS, type Webhook } from '@/lib/adapters/settings/notifications'
import { changesFor, type Situation } from './alerts'

function eventsOf(steps: (Partial<Situation> | undefined)[], webhook: Partial<Webhook> = {}) {
  let standing: string[] = []
  return steps.map((step) => {
    const situation = step && { connector: 'orders', team: 'payments', ...step }
    const result = changesFor({ events: [...EVENTS], lagThreshold: 100, ...webhook }, standing, situation)
    standing = result.standing
    return result.changes.map(({ event }) => event).join()
  })
}

test('a task that fails again after each restart is one failure', () => {
  const steps = [{ failed: 'Task 0' }, {}, { failed: 'Task 1' }, {}, { failed: false as const }, { failed: 'Task 0' }]
  expect(eventsOf(steps)).toEqual(['failed', '', '', '', 'recovered', 'failed'])
})

test('a lag that hovers at the threshold, or is unknown, is one message', () => {
  const steps = [100, 101, 99, undefined, 150, 51, 50, 100, 101].map((lag) => ({ lag }))
  expect(eventsOf(steps)).toEqual(['', 'lagging', '', '', '', '', 'caught-up', '', 'lagging'])
})

test('a webhook hears only its team and its events', () => {
  const steps = [{ failed: 'Task 0', drifted: 'Changed' }, { failed: false as const }]
  expect(eventsOf(steps, { team: 'growth' })).toEqual(['', ''])
  expect(eventsOf(steps, { team: 'payments', events: ['recovered'] })).toEqual(['', 'recovered'])
})

test('a failed connector that is deleted does not recover', () => {
  expect(eventsOf([{ failed: 'Task 0' }, undefined, { failed: false }])).toEqual(['failed', '', ''])
})
