import { expect, replayed, rowsOf, test } from './fixtures'

test('a deleted topic is never read to its end', async ({ open, topic, topics, kcat }) => {
  await kcat.produce(topic, 'a', '1')
  const table = await replayed(open(), topic)
  await topics.delete(topic)
  await expect.poll(topics.list).not.toContain(topic)

  await expect(table.readToEnd({ timeoutMs: 500 })).rejects.toMatchObject({ code: 'unavailable' })
  expect(rowsOf(table)).toEqual({ a: '1' })
  expect(await topics.list()).not.toContain(topic)
})

test('a topic that was made again, unnoticed, is not mixed with the old', async ({
  open,
  topic,
  topics,
  kcat,
  wire,
}) => {
  const poll = wire.hold('Fetch', 'request')
  await kcat.produce(topic, 'old', '1')
  const replaying = replayed(open({ brokers: wire.brokers }), topic)
  const first = await poll
  const nextPoll = wire.hold('Fetch', 'request')
  first.pass()
  const [table] = await Promise.all([replaying, nextPoll])

  await topics.delete(topic)
  await expect.poll(topics.list).not.toContain(topic)
  await open().ensureTopics([{ name: topic, holds: 'state' }])
  await kcat.produce(topic, 'new', '1')

  await table.readToEnd()
  expect(rowsOf(table)).toEqual({ new: '1' })
})

test('a reader whose position has left the log starts over', async ({ open, topic, topics, kcat, kafkaProxy }) => {
  const events = `${topic}.events`
  await open().ensureTopics([{ name: events, holds: 'events', retentionMs: 3_600_000 }])
  await kcat.produce(events, 'a', '1')
  const table = await replayed(open({ brokers: kafkaProxy.brokers }), events)

  kafkaProxy.cut()
  await kcat.tombstone(events, 'a')
  await kcat.produce(events, 'b', '1')
  await topics.withAdmin(async (admin) => {
    await admin.fetchTopicOffsets(events) // loads the metadata that the next call needs
    await admin.deleteTopicRecords({ topic: events, partitions: [{ partition: 0, offset: '2' }] })
  })
  kafkaProxy.restore()

  await table.readToEnd()
  expect(rowsOf(table)).toEqual({ b: '1' })
})

test('a short outage is resumed, with every record delivered once', async ({ open, topic, kcat, kafkaProxy }) => {
  await kcat.produce(topic, 'before', '1')
  const calls: unknown[] = []
  const reader = open({ brokers: kafkaProxy.brokers }).follow(topic, {
    reset: () => calls.push('reset'),
    record: ({ key }) => calls.push(key),
  })
  await reader.whenReady()

  kafkaProxy.cut()
  await kcat.produce(topic, 'during', '1')
  await expect(reader.readToEnd({ timeoutMs: 200 })).rejects.toMatchObject({ code: 'unavailable' })
  kafkaProxy.restore()

  await reader.readToEnd()
  expect(calls).toEqual(['reset', 'before', 'during'])
})

test('after a long outage, a key whose tombstone has expired is gone', async ({
  open,
  topic,
  kcat,
  compact,
  kafkaProxy,
}) => {
  const rebuildAfterMs = 3000
  await kcat.produce(topic, 'kept', '1')
  await kcat.produce(topic, 'deleted', '1')
  const table = await replayed(open({ brokers: kafkaProxy.brokers, rebuildAfterMs }), topic)

  kafkaProxy.cut()
  await kcat.tombstone(topic, 'deleted')
  await compact(topic)
  await expect.poll(() => Date.now() - table.lastContact, { intervals: [100] }).toBeGreaterThan(rebuildAfterMs)
  expect(rowsOf(table)).toEqual({ kept: '1', deleted: '1' })
  kafkaProxy.restore()

  await table.readToEnd()
  expect(rowsOf(table)).toEqual({ kept: '1' })
})
