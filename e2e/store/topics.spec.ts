import type { TopicSpec } from '@/prisma-free-state'
import { expect, test } from './fixtures'

test('racing creators all succeed, and the topics get their policies', async ({ open, topic, topics }) => {
  const specs: TopicSpec[] = [
    { name: `${topic}.state`, holds: 'state', segmentMs: 3_600_000 },
    { name: `${topic}.events`, holds: 'events', retentionMs: 86_400_000 },
  ]
  await Promise.all([1, 2, 3].map(() => open().ensureTopics(specs)))

  expect(await open().listTopics()).toEqual(expect.arrayContaining(specs.map(({ name }) => name)))
  expect(await topics.overrides(`${topic}.state`)).toEqual({
    'cleanup.policy': 'compact',
    'retention.ms': '-1',
    'segment.ms': '3600000',
  })
  expect(await topics.overrides(`${topic}.events`)).toEqual({ 'cleanup.policy': 'delete', 'retention.ms': '86400000' })
})

test('tuning that the broker refuses is left out, and a refused retention is named', async ({
  open,
  topic,
  topics,
}) => {
  const fine: TopicSpec = { name: `${topic}.fine`, holds: 'state' }
  await open().ensureTopics([fine, { name: `${topic}.state`, holds: 'state', segmentMs: -5 }])
  expect(await topics.overrides(`${topic}.state`)).toEqual({ 'cleanup.policy': 'compact', 'retention.ms': '-1' })
  await expect(open().ensureTopics([{ name: `${topic}.events`, holds: 'events', retentionMs: -5 }])).rejects.toThrow(
    `Kafka refuses to create ${topic}.events with retention.ms=-5`,
  )
})

for (const [policy, partitions, message] of [
  ['delete', 1, /has cleanup\.policy=delete,.*Set cleanup\.policy=compact/],
  ['compact,delete', 1, /has cleanup\.policy=compact,delete,.*Set cleanup\.policy=compact/],
  ['compact', 3, /has 3 partitions.*with 1 partition/],
] as const) {
  test(`a state topic with policy ${policy} and ${partitions} partition(s) is refused`, async ({
    open,
    topic,
    topics,
  }) => {
    const name = `${topic}.unsafe`
    await topics.create(name, { 'cleanup.policy': policy }, partitions)
    const ensuring = open().ensureTopics([{ name, holds: 'state' }])
    await expect(ensuring).rejects.toMatchObject({ code: 'unsafe-topic', message: expect.stringMatching(message) })
    expect(await topics.overrides(name)).toEqual({ 'cleanup.policy': policy })
  })
}

test('with Kafka cut off, the error names the brokers', async ({ open, topic, kafkaProxy }) => {
  kafkaProxy.cut()
  const ensuring = open({ brokers: kafkaProxy.brokers }).ensureTopics([{ name: topic, holds: 'state' }])
  await expect(ensuring).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining(kafkaProxy.address),
  })
})
