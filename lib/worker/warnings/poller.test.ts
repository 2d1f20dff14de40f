import { expect, test, vi } from 'vitest'
import { SOURCE, subjectOf } from '@/lib/domain/warnings/test-support'
import { WarningPoller } from './poller'
import { readProfile } from './profile'
import { TrackedConnector } from './tracked-connector'

/** Stands in for a Connect with 10,000 sources. */
function inquirerOf(answer) {
  const profile = readProfile(subjectOf(SOURCE), [])
  const connectors = new Map(
    Array.from({ length: 10_000 }, (_, index) => [
      `source-${index}`,
      Object.assign(new TrackedConnector(undefined, false), { profile }),
    ]),
  )
  const trackedTopics = vi.fn(async (_name) => answer)
  const leader = {
    runtime: { settings: { warnings: { callsPerSecond: 10, topicsSeconds: 60 } } },
    cluster: { connect: { trackedTopics } },
    cache: {},
    assertLeading() {},
  }
  const asked = () => trackedTopics.mock.calls.map(([name]) => name)
  return { connectors, asked, poller: new WarningPoller(leader, connectors, () => {}) }
}

test('a round makes a bounded number of calls, goes on where the last ended, and takes a new source first', async () => {
  const { connectors, asked, poller } = inquirerOf([])
  await poller.ask()
  connectors.get('source-9000').startedAt = Date.now()
  await poller.ask()
  expect(new Set(asked()).size).toBe(20)
  expect(asked().slice(9, 12)).toEqual(['source-9', 'source-9000', 'source-10'])
})

test('a Connect with topic tracking off is asked once, and not for each source', async () => {
  const { connectors, asked, poller } = inquirerOf(undefined)
  await poller.ask()
  expect(asked()).toEqual(['source-0'])
  expect(connectors.get('source-5').answers.topics).toMatchObject({ names: undefined })
})
