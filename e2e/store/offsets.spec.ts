import { quietSinkConfig, timerConfig } from '@/e2e/support/configs'
import { commitAll } from '@/e2e/support/groups'
import { sampledFleet } from '@/e2e/support/sampled-fleet'
import { expect, test } from './fixtures'

const range = (length: number) => Array.from({ length }, (_, index) => index)

/** Makes an answer to ApiVersions say what Kafka 2.7 says of Metadata, ListOffsets and OffsetFetch. */
function asOldBroker(frame: Buffer) {
  const newest = new Map([
    [3, 9],
    [2, 5],
    [9, 7],
  ])
  for (const index of range(frame.readInt32BE(10))) {
    const at = 14 + 6 * index
    if (newest.has(frame.readInt16BE(at))) frame.writeInt16BE(newest.get(frame.readInt16BE(at))!, at + 4)
  }
}

test('a sample of 200 connectors takes as many requests as one of 2', async ({ stack, open, wire, topic, kcat }) => {
  await kcat.produceAll(
    topic,
    range(3).map((index) => [`key-${index}`, 'x']),
  )
  const nameOf = (index: number) => `${topic}-${index}`
  await commitAll(
    stack.brokers,
    range(100).map((index) => ({ group: `connect-${nameOf(index)}`, topic, offset: index % 3 })),
  )

  async function requestsFor(pairs: number) {
    const connectors = range(pairs).flatMap((index) => [
      { name: nameOf(index), config: quietSinkConfig({ topics: topic }) },
      { name: `source-${index}`, config: timerConfig(index ? `${topic}.${index}` : topic) },
    ])
    const traffic = await sampledFleet(open({ brokers: wire.brokers }), connectors)
    await traffic.sample('dev')
    const before = wire.total()
    await traffic.sample('dev')
    expect(range(pairs).map((index) => traffic.lag.of('dev', nameOf(index))!.total)).toEqual(
      range(pairs).map((index) => 3 - (index % 3)),
    )
    expect(traffic.of('dev', 'source-0')).toMatchObject({ perSecond: 0, lastRecordAt: expect.any(Number) })
    return wire.total() - before
  }
  expect([await requestsFor(1), await requestsFor(100)]).toEqual([6, 6])
})

test('a broker that offers only the versions of Kafka 2.7 is asked about each group', async ({
  stack,
  open,
  wire,
  topic,
  kcat,
}) => {
  await kcat.produce(topic, 'key', 'x')
  const [made, absent] = [`${topic}-made`, `${topic}-absent`]
  await commitAll(stack.brokers, [{ group: made, topic, offset: 1 }])
  // The reader has one connection to its seed, and one to the broker.
  for (let connections = 0; connections < 2; connections++) {
    void wire.hold('ApiVersions', 'answer').then(({ frame, pass }) => {
      asOldBroker(frame)
      pass()
    })
  }
  const reader = open({ brokers: wire.brokers }).offsetReader()
  const commits = await reader.commits([made, absent])
  expect([commits.get(made), commits.get(absent)]).toEqual([new Map([[topic, new Map([[0, 1]])]]), new Map()])
  expect(wire.count('OffsetFetch')).toBe(2)
  const partitions = [{ partition: 0, start: 0, end: 1 }]
  expect((await reader.describe([topic])).get(topic)).toEqual({ topic, state: 'present', id: null, partitions })
  expect(await reader.maxTimestamps([topic])).toEqual(new Map())
})

test('a topic has a highest timestamp, and a new id once it is made again', async ({ open, topic, topics, kcat }) => {
  const reader = open().offsetReader()
  const stateOf = async () => (await reader.describe([topic])).get(topic)!
  expect(await reader.maxTimestamps([topic])).toEqual(new Map())
  const before = Date.now()
  await kcat.produce(topic, 'key', 'x')
  expect((await reader.maxTimestamps([topic])).get(topic)).toBeGreaterThanOrEqual(before)
  const { id } = await stateOf()
  await topics.delete(topic)
  await expect.poll(async () => (await stateOf()).state).toBe('missing')
  await topics.create(topic)
  expect(await stateOf()).toMatchObject({ state: 'present', id: expect.not.stringContaining(id!) })
})
