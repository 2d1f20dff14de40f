import { expect, test } from 'vitest'
import { EVENTS, type Webhook } from '@/lib/adapters/settings/notifications'
import { alertsFor, type SubjectState } from './alerts'

function eventsOf(steps: (Partial<SubjectState> | undefined)[], webhook: Partial<Webhook> = {}) {
  let standing: string[] = []
  return steps.map((step) => {
    const state = step && { connector: 'orders', team: 'payments', ...step }
    const result = alertsFor({ events: [...EVENTS], lagThreshold: 100, ...webhook }, standing, state)
    standing = result.standing
    return result.alerts.map(({ event }) => event).join()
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
