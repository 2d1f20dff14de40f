import { writeFileSync } from 'node:fs'
import type { RecordQuery, Store } from '@/prisma-free-state'
import { expect, test } from './fixtures'

async function valuesIn(store: Store, topic: string, query: Partial<RecordQuery> = {}) {
  const { records } = await store.readRecords({ ranges: [{ topic }], take: 'last', limit: 50, ...query })
  return records.map(({ value }) => value?.toString())
}

test('a read from any offset shows no aborted or undecided record, and no marker', async ({
  open,
  topic,
  outsider,
}) => {
  const [store, good, bad, undecided] = [open(), await outsider(), await outsider(), await outsider()]
  for (const step of ['1', '2']) {
    await bad.send(topic, 'k', `aborted ${step}`)
    await good.send(topic, 'k', `committed ${step}`)
  }
  await good.commit()
  await bad.send(topic, 'k', 'aborted 3')
  await bad.abort()
  await undecided.send(topic, 'k', 'undecided')
  await expect.poll(() => valuesIn(store, topic)).toEqual(['committed 2', 'committed 1'])

  for (let offset = 0; offset < 9; offset++) {
    const committed = (keep: (at: number) => boolean) => [1, 3].filter(keep).map((at) => `committed ${(at + 1) / 2}`)
    const from = await valuesIn(store, topic, { ranges: [{ topic, from: offset }], take: 'first' })
    const before = await valuesIn(store, topic, { ranges: [{ topic, to: offset }], limit: 1 })
    expect([from, before]).toEqual([committed((at) => at >= offset), committed((at) => at < offset).slice(-1)])
  }
  await undecided.commit()
  await expect.poll(() => valuesIn(store, topic, { limit: 1 })).toEqual(['undecided'])
})

test('every codec is read as librdkafka and as Java write it, and its bomb is skipped', async ({
  open,
  topic,
  topics,
  kcat,
}, info) => {
  const store = open()
  // Its later blocks refer to the earlier ones.
  const text = Array.from({ length: 60_000 }, (_, at) => `line ${at % 40_000}`).join()
  const files = Object.entries({ text, bomb: '0'.repeat(17_000_000) }).map(([name, content]) => {
    writeFileSync(info.outputPath(name), content)
    return info.outputPath(name)
  })
  const pairs = ['gzip', 'snappy', 'lz4', 'zstd'].flatMap((codec) => [
    [codec, 'producer'],
    // The broker packs a batch anew if the topic asks for another codec.
    [codec === 'lz4' ? 'zstd' : 'lz4', codec],
  ])
  await Promise.all(
    pairs.map(async ([sent, stored]) => {
      const packed = `${topic}.${sent}-${stored}`
      await topics.create(packed, { 'compression.type': stored! })
      await kcat.run([
        '-P',
        '-t',
        packed,
        '-z',
        sent!,
        '-X',
        'message.max.bytes=20000000',
        '-X',
        'batch.num.messages=1',
        ...files,
      ])
      const { records, skipped } = await store.readRecords({ ranges: [{ topic: packed }], take: 'last', limit: 5 })
      expect(
        records.map(({ value }) => value?.toString() === text),
        packed,
      ).toEqual([true])
      expect(skipped, packed).toMatchObject([{ from: 1, reason: 'too-large' }])
    }),
  )
})

test('partitions are merged by time, from the end or from a time, and empty or missing topics are no error', async ({
  open,
  topic,
  topics,
  kcat,
}) => {
  const [store, wide, missing] = [open(), `${topic}.wide`, `${topic}.missing`]
  await topics.create(wide, {}, 5)
  for (const [value, partition] of [3, 0, 3, 1].entries()) {
    await kcat.produce(wide, 'k', `${value}`, { args: ['-p', `${partition}`] })
  }
  const page = await store.readRecords({
    ranges: [wide, topic, missing].map((each) => ({ topic: each })),
    take: 'last',
    limit: 3,
  })
  expect(page).toMatchObject({ missing: [missing], complete: true, covered: { length: 6 } })
  expect(page.records.map(({ value }) => `${value}`)).toEqual(['3', '2', '1'])
  expect(await valuesIn(store, wide, { take: 'first', since: page.records[1]!.timestamp })).toEqual(['2', '3'])
  expect(await valuesIn(store, wide, { take: 'first', since: Date.now() + 60_000 })).toEqual([])
  expect(await topics.list()).not.toContain(missing)
})

test('a compacted topic gives what the cleaner has left', async ({ open, topic, kcat, compact }) => {
  await kcat.produce(topic, 'old', 'kept')
  await kcat.produceAll(
    topic,
    Array.from({ length: 5000 }, (_, at) => ['busy', `${at}`]),
  )
  await compact(topic)
  expect((await valuesIn(open(), topic, { limit: 200 })).filter(Boolean)).toEqual(['4999', 'kept'])
})
