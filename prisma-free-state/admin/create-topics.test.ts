import { expect, test, vi } from 'vitest'
import { createTopics } from './create-topics'
import { topicConfig } from './ensure-topics'

/** A stand-in for a managed Kafka, which refuses some settings. */
function managed(refused: string[], type = 'POLICY_VIOLATION') {
  const created = {}
  async function create(topics, validateOnly) {
    const allowed = topics.filter(({ configs }) => !refused.some((name) => name in configs))
    if (!validateOnly) for (const { name, configs } of allowed) created[name] = Object.keys(configs)
    if (allowed.length < topics.length) throw new AggregateError([Object.assign(new Error('refused'), { type })])
    return true
  }
  return { created, admin: { createTopics: create }, log: { warn: vi.fn() } }
}
const state = topicConfig({ name: 'status', holds: 'state', segmentMs: 1000 }, 3)
const events = topicConfig({ name: 'history', holds: 'events', retentionMs: 5 }, 3)

test('what MSK Serverless refuses is named and left out', async () => {
  const { admin, log, created } = managed(['segment.ms', 'min.insync.replicas'])
  await createTopics(admin, [state, events], log)
  expect(created).toEqual({ status: ['cleanup.policy', 'retention.ms'], history: ['cleanup.policy', 'retention.ms'] })
  expect(log.warn.mock.calls.map(([{ setting }]) => setting)).toEqual([
    'min.insync.replicas=2',
    'segment.ms=1000',
    'min.insync.replicas=2',
  ])
})

test.each([
  [state, 'cleanup.policy', 'status with cleanup.policy=compact'],
  [events, 'retention.ms', 'history with retention.ms=5'],
])('a topic is never made without a setting that keeps its records', async (topic, setting, message) => {
  const { admin, log, created } = managed([setting], 'INVALID_CONFIG')
  await expect(createTopics(admin, [topic], log)).rejects.toMatchObject({
    code: 'invalid-config',
    message: expect.stringContaining(message),
  })
  expect(created).toEqual({})
})
