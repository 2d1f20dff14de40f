import { FILLER_KEY } from '@/e2e/support/compaction'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicClient } from '@/prisma-free-state/kafkajs/topic-client'
import { expect, quiet, replayed, replica, rowsOf, test, textTable } from './fixtures'

test('a table replays values and tombstones, then follows the topic', async ({ open, topic, kcat }) => {
  await kcat.produceAll(topic, [
    ['kept', 'old'],
    ['gone', 'old'],
    ['kept', 'new'],
    ['gone', null],
  ])
  const decoded: string[] = []
  const table = open().table(topic, ({ key, value }) => (decoded.push(key), value?.toString()))
  const changes: unknown[] = []
  table.subscribe((keys) => changes.push([keys, table.ready]))
  expect(table.ready).toBe(false)
  await table.whenReady()
  expect(rowsOf(table)).toEqual({ kept: 'new' })
  expect(decoded).toEqual(['kept', 'gone'])

  await kcat.tombstone(topic, 'kept')
  await table.readToEnd()
  expect([table.size, table.lag]).toEqual([0, 0])
  expect(changes).toEqual([
    ['all', true],
    [new Set(['kept']), true],
  ])
})

/** librdkafka quietly sends plain batches if it doubts that the broker knows a codec. */
async function codecsStored(brokers: string[], topic: string) {
  const session = new Session({ brokers, clientId: 'store-test', log: quiet })
  const client = await TopicClient.open(session, topic)
  const { batches } = (await client.fetch(client.leaders[0]!, new Map()).finally(() => session.close()))[0]!
  const codecs = new Set<number>()
  for (let at = 0; at < batches.length; at += 12 + batches.readInt32BE(at + 8)) codecs.add(batches[at + 22]! & 7)
  return [...codecs]
}

test("every codec of kcat's is read, with headers", async ({ open, topic, kcat, stack }) => {
  for (const codec of ['none', 'gzip', 'snappy', 'lz4', 'zstd']) {
    const records = Array.from({ length: 200 }, (_, n): [string, string] => [`${codec}-${n}`, `é${n} `.repeat(200)])
    await kcat.produceAll(topic, records, { headers: { codec }, args: ['-X', `compression.codec=${codec}`] })
  }
  expect(await codecsStored(stack.brokers, topic)).toEqual([0, 1, 2, 3, 4])

  const read: unknown[] = []
  const reader = open().follow(topic, {
    reset() {},
    record: ({ offset, key, value, headers }) =>
      read.push({ offset, key, value: String(value), headers: { codec: String(headers.codec) } }),
  })
  await reader.whenReady()
  expect(read).toHaveLength(1000)
  expect(read).toEqual(await kcat.read(topic))
})

test('a log of several fetches and partitions is read whole', async ({ open, topic, topics, kcat }) => {
  const wide = `${topic}.wide`
  await topics.create(wide, {}, 3)
  const records = Array.from({ length: 1200 }, (_, n): [string, string] => [`key-${n % 500}`, `${n}`.padEnd(10_000)])
  await kcat.produceAll(wide, records)
  const table = await replayed(open(), wide)
  expect(new Map(table.entries())).toEqual(new Map(records))

  await topics.withAdmin((admin) => admin.createPartitions({ topicPartitions: [{ topic: wide, count: 4 }] }))
  await expect(() => kcat.produce(wide, 'late', 'comer', { args: ['-p', '3'] })).toPass()
  await table.readToEnd()
  expect(table.get('late')).toBe('comer')
})

test('aborted records stay unread, also when two aborts nest', async ({ open, topic, outsider, kcat }) => {
  const live = await replayed(open(), topic)
  const [outer, inner, honest] = [await outsider(), await outsider(), await outsider()]
  await outer.send(topic, 'a', 'outer')
  await inner.send(topic, 'b', 'inner')
  await honest.send(topic, 'a', 'committed')
  await inner.abort()
  await outer.send(topic, 'a', 'outer again')
  await honest.commit()
  await outer.abort()

  await live.readToEnd()
  expect(rowsOf(live)).toEqual({ a: 'committed' })
  expect(new Map((await replayed(open(), topic)).entries())).toEqual(await kcat.table(topic))
})

test('the end is the high watermark, so an open transaction is waited for', async ({ open, topic, outsider }) => {
  const table = await replayed(open(), topic)
  const slow = await outsider()
  await slow.send(topic, 'a', 'undecided')
  await expect(table.readToEnd({ timeoutMs: 300 })).rejects.toMatchObject({ code: 'unavailable' })
  expect(table.size).toBe(0)

  await slow.commit()
  await table.readToEnd()
  expect(rowsOf(table)).toEqual({ a: 'undecided' })
})

test('reading to the end does not wait for the long poll', async ({ open, topic, wire }) => {
  const poll = wire.hold('Fetch', 'request')
  const table = textTable(open({ brokers: wire.brokers }), topic)
  await poll
  await table.readToEnd()
  expect(wire.count('Fetch')).toBe(1)
})

test('a replay catches up with what was written while it ran', async ({ open, topic, wire, kcat }) => {
  await kcat.produce(topic, 'early', '1')
  const firstFetch = wire.hold('Fetch', 'answer')
  const table = textTable(open({ brokers: wire.brokers }), topic)
  const whenReplayed = new Promise((resolve) => table.subscribe(() => resolve(rowsOf(table))))
  const held = await firstFetch
  await kcat.produce(topic, 'late', '2')
  held.pass()
  expect(await whenReplayed).toEqual({ early: '1', late: '2' })
})

test('an abandoned transaction, then compaction, stalls no replay', async ({
  open,
  topic,
  outsider,
  compact,
  kcat,
}) => {
  const { swap } = await replica(open(), topic)
  await swap('a', undefined, '1')
  await swap('b', undefined, '1')
  await (await outsider(topic)).send(topic, 'a', 'abandoned')
  await swap('a', '1', '2')
  await swap('b', '1', null)
  await compact(topic)

  const left = (await kcat.read(topic, 'read_uncommitted')).filter(({ key }) => key !== FILLER_KEY)
  expect(left.map(({ key, value }) => [key, value])).toEqual([['a', '2']])
  expect(rowsOf(await replayed(open(), topic))).toEqual({ a: '2' })
})
