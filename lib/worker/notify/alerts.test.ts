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

test('a warning is told once, outlasts a time in which nobody can tell, and has an end', () => {
  const stalled = { warnings: [{ kind: 'stalled' as const, message: 'It hangs.' }] }
  const steps = [{ warnings: [] }, stalled, stalled, {}, stalled, { warnings: [] }]
  expect(eventsOf(steps)).toEqual(['', 'stalled', '', '', '', 'warning-ended'])
  expect(eventsOf(steps, { events: ['stalled'] })).toEqual(['', 'stalled', '', '', '', ''])
  expect(eventsOf(steps, { events: ['failed', 'quiet', 'warning-ended'] }).join('')).toBe('')
})

test('a message about outside topics does not name them', () => {
  const warnings = [{ kind: 'outside-topics' as const, message: 'Look.', count: 1, names: ['from-a-record'] }]
  const { alerts } = alertsFor({ events: [...EVENTS], lagThreshold: 1 }, [], { connector: 'a', team: null, warnings })
  expect(alerts).toEqual([{ connector: 'a', team: null, event: 'outside-topics', summary: 'Look.', count: 1 }])
})
