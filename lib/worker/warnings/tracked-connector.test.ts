import { expect, test } from 'vitest'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { GRACES, SINK, SOURCE, subjectOf } from '@/lib/domain/warnings/test-support'
import { readProfile } from './profile'
import { TrackedConnector } from './tracked-connector'

const FACTS = { now: 1000, health: 'running', tasks: 1, allowance: DEFAULT_ALLOWANCE, graces: GRACES } as const

/** The record after Connect has reported these topics under this config. */
function recordOf(connector, config, topics) {
  const profile = readProfile(subjectOf(config), [])
  const record = connector.decide(profile, FACTS)
  if (!topics) return record
  connector.reportTopics(FACTS.now, topics)
  return connector.decide(profile, FACTS)
}
const outsideIn = (record) => record.warnings.flatMap(({ names }) => names)

test('a healthy sink needs no record', () => {
  expect(recordOf(new TrackedConnector(undefined, true), SINK)).toBeNull()
})

test('an outside topic stands through an unrelated edit, and ends with one that renames topics', () => {
  const connector = new TrackedConnector(undefined, true)
  expect(outsideIn(recordOf(connector, SOURCE, ['growth.a']))).toEqual(['growth.a'])
  expect(outsideIn(recordOf(connector, { ...SOURCE, 'tasks.max': '2' }))).toEqual(['growth.a'])
  const renamed = { ...SOURCE, topic: 'payments.b' }
  const stored = recordOf(connector, renamed, ['growth.a', 'payments.b'])
  expect(outsideIn(stored)).toEqual([])
  expect(outsideIn(recordOf(new TrackedConnector(stored, false), renamed, ['growth.a', 'growth.b']))).toEqual([
    'growth.b',
  ])
})

test('what Connect remembers from before Patchbay watched is put down to an older config', () => {
  const connector = new TrackedConnector(undefined, false)
  expect(outsideIn(recordOf(connector, SOURCE, ['old.a', 'payments.a']))).toEqual([])
  expect(outsideIn(recordOf(connector, SOURCE, ['growth.a', 'old.a', 'payments.a']))).toEqual(['growth.a'])
})

test('the next leader comes to the same record, before and after it has asked Connect', () => {
  const stored = recordOf(new TrackedConnector(undefined, true), SOURCE, ['growth.a', 'payments.a'])
  const next = new TrackedConnector(stored, false)
  expect([recordOf(next, SOURCE), recordOf(next, SOURCE, ['growth.a', 'payments.a'])]).toEqual([stored, stored])
})

test.each(['${file:/secrets/a:topic}', '[hidden]'])('a topic that %s named is never stored', (topic) => {
  const stored = recordOf(new TrackedConnector(undefined, true), { ...SOURCE, topic }, ['made-up-secret'])
  expect(stored).toMatchObject({ warnings: [], memory: { wrote: true } })
  const later = recordOf(new TrackedConnector(stored, false), SOURCE, ['made-up-secret', 'payments.a'])
  expect(later.topics).toEqual(['payments.a'])
  expect(JSON.stringify([stored, later])).not.toContain('made-up-secret')
})
