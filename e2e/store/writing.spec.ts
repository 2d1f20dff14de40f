import { setTimeout as sleep } from 'node:timers/promises'
import { expect, replica, rowsOf, test } from './fixtures'

const outcomes = async (writes: Promise<void>[]) =>
  (await Promise.allSettled(writes)).map((result) => (result.status === 'fulfilled' ? 'won' : result.reason.message))

test('of racing writers one wins each round, and only winners are in the log', async ({ open, topic, kcat }) => {
  const replicas = await Promise.all([1, 2, 3].map(() => replica(open(), topic)))
  const winners: string[] = []
  for (let round = 0; round < 15; round++) {
    const racers = [...replicas, ...replicas]
    const results = await outcomes(racers.map(({ swap }, n) => swap('a', winners.at(-1), `${round}/${n}`)))
    expect(results.toSorted()).toEqual([...Array(5).fill('stale'), 'won'])
    winners.push(`${round}/${results.indexOf('won')}`)
  }
  expect((await kcat.read(topic)).map(({ value }) => value)).toEqual(winners)
})

test('queued writes share transactions, within the size limit, on a kept producer', async ({ open, topic, wire }) => {
  const { table, swap } = await replica(open({ brokers: wire.brokers }), topic)
  await swap('first', undefined, '1')
  const fences = wire.count('InitProducerId')
  const writes = Array.from({ length: 1000 }, (_, n) => swap(`key-${n}`, undefined, 'x'.repeat(2000)))
  await expect(swap('first', 'wrong', '2')).rejects.toThrow('stale')
  await Promise.all(writes)

  expect([table.size, table.get('first')]).toEqual([1001, '1'])
  expect(wire.count('EndTxn')).toBeLessThan(10)
  expect(wire.count('InitProducerId')).toBe(fences)
})

test("a dead writer's open transaction is aborted by the next write", async ({ open, topic, outsider, kcat }) => {
  const { swap } = await replica(open(), topic)
  await swap('a', undefined, '1')
  await (await outsider(topic)).send(topic, 'a', 'abandoned')
  await swap('a', '1', '2')
  expect((await kcat.read(topic)).map(({ value }) => value)).toEqual(['1', '2'])
})

test('a write with no messages clears the way to the end, and runs its check', async ({
  open,
  topic,
  outsider,
  kcat,
}) => {
  const { table, writer, swap } = await replica(open(), topic)
  await swap('a', undefined, '1')
  await (await outsider(topic)).send(topic, 'a', 'abandoned')
  await kcat.produce(topic, 'a', 'behind it')
  const seen: unknown[] = []
  await writer.write({ locks: [], check: () => void seen.push(table.get('a')), messages: [] })
  expect(seen).toEqual(['behind it'])
})

test('a writer that is overtaken between its check and its commit loses', async ({ open, topic, wire, kcat }) => {
  const [slow, quick] = [await replica(open({ brokers: wire.brokers }), topic), await replica(open(), topic)]
  const commit = wire.hold('EndTxn', 'request')
  const writing = outcomes([slow.swap('a', undefined, 'slow')])
  const held = await commit
  await quick.swap('a', undefined, 'quick')
  held.pass()
  expect(await writing).toEqual(['stale'])
  expect((await kcat.read(topic)).map(({ value }) => value)).toEqual(['quick'])
})

test('a commit whose answer is lost counts once, though overwritten since', async ({ open, topic, wire, kcat }) => {
  const [unlucky, other] = [await replica(open({ brokers: wire.brokers }), topic), await replica(open(), topic)]
  const answer = wire.hold('EndTxn', 'answer')
  const writing = unlucky.swap('a', undefined, '1')
  const held = await answer
  await other.swap('a', '1', '2')
  held.lose()
  await writing
  expect((await kcat.read(topic)).map(({ value }) => value)).toEqual(['1', '2'])
})

test('a commit that Kafka confirms, and that ends up aborted, is made again', async ({ open, topic, wire, kcat }) => {
  const { swap } = await replica(open({ brokers: wire.brokers }), topic)
  const commit = wire.hold('EndTxn', 'request')
  const writing = swap('a', undefined, '1')
  const { frame, pass } = await commit
  // Stands in for a lost commit marker and a later abort: the request's last byte is its outcome.
  frame[frame.length - 1] = 0
  pass()
  await writing
  expect((await kcat.read(topic)).map(({ value }) => value)).toEqual(['1'])
  expect(await kcat.read(topic, 'read_uncommitted')).toHaveLength(2)
})

test('a commit beyond the end that a broker reports is waited for, never refused', async ({
  open,
  topic,
  wire,
  kcat,
}) => {
  const { swap } = await replica(open({ brokers: wire.brokers }), topic)
  const commit = wire.hold('EndTxn', 'request')
  const writing = outcomes([swap('a', undefined, '1')])
  const held = await commit
  const answers = (['Fetch', 'EndTxn', 'ListOffsets'] as const).map((api) => wire.hold(api, 'answer'))
  held.pass()
  const [fetched, confirmed] = await Promise.all(answers.slice(0, 2))
  confirmed.lose()
  // Stands in for a broker that has lost its partition unawares: the answer's last field is the end.
  const { frame, pass } = await answers[2]
  frame.writeBigInt64BE(0n, frame.length - 8)
  pass()
  // Time for a writer that trusts this end to send its record again.
  await sleep(500)
  fetched.pass()
  expect(await writing).toEqual(['won'])
  expect(await kcat.read(topic, 'read_uncommitted')).toHaveLength(1)
})

test('a record that the check did not see, and that precedes the write, makes it lose', async ({
  open,
  topic,
  wire,
  kcat,
}) => {
  const { swap } = await replica(open({ brokers: wire.brokers }), topic)
  const produce = wire.hold('Produce', 'request')
  const writing = outcomes([swap('a', undefined, 'late')])
  const held = await produce
  await kcat.produce(topic, 'a', 'unseen')
  held.pass()
  expect(await writing).toEqual(['stale'])
  expect((await kcat.read(topic)).map(({ value }) => value)).toEqual(['unseen'])
})

test('a commit that is compacted away before its writer has seen it is unknown, never refused', async ({
  open,
  topic,
  wire,
  compact,
}) => {
  const [unlucky, other] = [await replica(open({ brokers: wire.brokers }), topic), await replica(open(), topic)]
  const commit = wire.hold('EndTxn', 'request')
  const writing = unlucky.swap('a', undefined, '1').catch((error) => error)
  const held = await commit
  const answers = [wire.hold('EndTxn', 'answer'), wire.hold('Fetch', 'answer')]
  held.pass()
  await Promise.all(answers)
  wire.cut()
  await other.swap('a', '1', '2')
  await compact(topic)
  wire.restore()
  expect(await writing).toMatchObject({ code: 'unavailable' })
})

test("a lost commit is not mistaken for a rival's identical tombstone", async ({ open, topic, wire }) => {
  const [unlucky, rival] = [await replica(open({ brokers: wire.brokers }), topic), await replica(open(), topic)]
  await rival.swap('a', undefined, '1')
  const commit = wire.hold('EndTxn', 'request')
  const deleting = outcomes([unlucky.swap('a', '1', null)])
  const held = await commit
  await rival.swap('a', '1', null)
  held.lose()
  expect(await deleting).toEqual(['stale'])
})

test('a write that is too large is refused alone, and nothing of it is stored', async ({
  open,
  topic,
  topics,
  kcat,
}) => {
  const small = `${topic}.small`
  await topics.create(small, { 'max.message.bytes': '2000' })
  const { table, swap } = await replica(open(), topic)
  const event = (bytes: number) => ({ topic: small, key: 'event', value: 'x'.repeat(bytes) })
  const results = await outcomes([1500, 5000, 1500].map((bytes, n) => swap(`key-${n}`, undefined, '1', event(bytes))))

  expect(results).toEqual(['won', expect.stringContaining('max.message.bytes'), 'won'])
  expect(rowsOf(table)).toEqual({ 'key-0': '1', 'key-2': '1' })
  expect(await kcat.read(small)).toHaveLength(2)
})

test('with Kafka silent, writes are rejected, and are not sent when it returns', async ({
  open,
  topic,
  kcat,
  kafkaProxy,
}) => {
  const store = open({ brokers: kafkaProxy.brokers })
  const [{ swap }, producer] = [await replica(store, topic), store.producer()]
  await swap('a', undefined, 'before')
  await producer.send([{ topic, key: 'b', value: 'before' }])

  kafkaProxy.hang()
  const unavailable = { code: 'unavailable' }
  await Promise.all([
    expect(swap('a', 'before', 'during')).rejects.toMatchObject(unavailable),
    expect(producer.send([{ topic, key: 'b', value: 'during' }])).rejects.toMatchObject(unavailable),
    expect(store.listTopics()).rejects.toMatchObject(unavailable),
  ])
  kafkaProxy.restore()

  await swap('a', 'before', 'after')
  await producer.send([{ topic, key: 'b', value: 'after' }])
  const log = await kcat.read(topic, 'read_uncommitted')
  expect(log.map(({ value }) => value)).toEqual(['before', 'before', 'after', 'after'])
})

test('without transactions, messages go in order, and once if an answer never comes', async ({
  open,
  topic,
  wire,
  kcat,
}) => {
  const events = `${topic}.events`
  await open().ensureTopics([{ name: events, holds: 'events', retentionMs: 3_600_000 }])
  const { swap } = await replica(open({ brokers: wire.brokers }), topic, null)
  const answer = wire.hold('Produce', 'answer')
  const racing = outcomes(['1', '2'].map((value) => swap('a', undefined, value, { topic: events, key: 'a', value })))
  await answer
  expect(await kcat.read(events)).toEqual([])

  expect(await racing).toEqual(['won', 'stale'])
  for (const each of [topic, events]) expect(await kcat.read(each)).toMatchObject([{ key: 'a', value: '1' }])
  expect(wire.count('EndTxn')).toBe(0)
})

test("a producer's calls share a request, keep their order, and survive a lost answer", async ({
  open,
  topic,
  wire,
  kcat,
}) => {
  const producer = open({ brokers: wire.brokers }).producer()
  const values = Array.from({ length: 100 }, (_, n) => `${n}`)
  await Promise.all(values.map((value) => producer.send([{ topic, key: 'a', value }])))
  expect(wire.count('Produce')).toBe(1)

  const large = values.map((value) => value.padEnd(20_000))
  void wire.hold('Produce', 'answer').then((held) => held.lose())
  await producer.send(large.map((value) => ({ topic, key: 'a', value })))
  expect((await kcat.read(topic)).map(({ value }) => value)).toEqual([...values, ...large])
})

test('a producer whose check fails does not send a lost request again', async ({ open, topic, wire, kcat }) => {
  let leads = true
  const producer = open({ brokers: wire.brokers }).producer({
    check() {
      if (!leads) throw new Error('deposed')
    },
  })
  const request = wire.hold('Produce', 'request')
  const sending = outcomes([producer.send([{ topic, key: 'a', value: '1' }])])
  const held = await request
  leads = false
  held.lose()
  expect(await sending).toEqual(['deposed'])
  expect([wire.count('Produce'), await kcat.read(topic)]).toEqual([1, []])
})

test("aborting a hanging transaction leaves another producer's transaction alone", async ({
  open,
  topic,
  outsider,
  kcat,
}) => {
  const other = await outsider()
  await other.send(topic, 'a', 'theirs')
  await open().abortHangingTransaction(topic, [topic])
  await other.commit()
  await expect.poll(() => kcat.table(topic)).toEqual(new Map([['a', 'theirs']]))
})
