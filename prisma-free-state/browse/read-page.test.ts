import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import lz4 from 'lz4js'
import snappy from 'snappyjs'
import { expect, test } from 'vitest'
import { BufferWriter } from '@/prisma-free-state/kafkajs/buffer-writer'
import type { FetchRequest } from '@/prisma-free-state/kafkajs/fetch'
import { MIB } from './budget'
import { FETCH_BYTES } from './partition-scan'
import { readPage } from './read-page'
import type { RecordQuery } from './types'

interface Stored {
  next: number
  bytes: Buffer
}

function recordsOf(values: Buffer[]): Buffer {
  const all = new BufferWriter(values.reduce((sum, { length }) => sum + length + 20, 0))
  const one = new BufferWriter(20)
  values.forEach((value, index) => {
    one.at = 0
    for (const number of [0, 0, index, -1, value.length]) one.varint(number)
    all.varint(one.at + value.length + 1)
    all.raw(one.written)
    all.raw(value)
    all.varint(0)
  })
  return all.written
}

function batch(base: number, values: Buffer[], { codec = 0, pack = (raw: Buffer): Uint8Array => raw } = {}): Stored {
  const bytes = Buffer.concat([Buffer.alloc(61), pack(recordsOf(values))])
  bytes.writeBigInt64BE(BigInt(base))
  bytes.writeInt32BE(bytes.length - 12, 8)
  bytes[16] = 2
  bytes.writeInt16BE(codec, 21)
  bytes.writeInt32BE(values.length - 1, 23)
  bytes.writeBigInt64BE(BigInt(base), 27)
  bytes.writeInt32BE(values.length, 57)
  return { next: base + values.length, bytes }
}

/** Stands in for a broker: it fills its answer in the order asked, and only the first batch may pass the limits. */
async function read(logs: Stored[][], query: Omit<RecordQuery, 'ranges'>, within?: { from?: number; to?: number }[]) {
  let [fetches, fetched] = [0, 0]
  const spans = logs.map((log, partition) => {
    const end = log.at(-1)?.next ?? 0
    return { topic: 't', partition, start: 0, end, from: 0, to: end, ...within?.[partition] }
  })
  async function fetch(requests: FetchRequest[]) {
    let room = FETCH_BYTES
    const answers = requests.map(({ topic, partition, fetchOffset, maxBytes }) => {
      const parts: Buffer[] = []
      let own = maxBytes
      for (const { bytes } of logs[partition].filter(({ next }) => next > fetchOffset)) {
        if (bytes.length > Math.min(own, room) && room < FETCH_BYTES) break
        parts.push(bytes)
        own -= bytes.length
        room -= bytes.length
      }
      const highWatermark = spans[partition].end
      return { topic, partition, errorCode: 0, highWatermark, aborted: [], batches: Buffer.concat(parts) }
    })
    fetches++
    fetched += FETCH_BYTES - room
    return [answers]
  }
  const found = { spans, fetch, missing: [], denied: [], partitionsLeftOut: 0, partitionCounts: new Map() }
  const page = await readPage(found, { ...query, ranges: [] })
  return { ...page, fetches, fetched, offsets: page.records.map(({ offset }) => offset) }
}

const values = (count: number, size = 1) => Array<Buffer>(count).fill(Buffer.alloc(size))

test('paging from either end gives every record once and in order, whatever the gaps and the sizes', async () => {
  const shape = fc.record({
    gap: fc.constantFrom(0, 0, 1, 7, 1e9),
    count: fc.integer({ min: 1, max: 4 }),
    size: fc.constantFrom(1, 1, 1, 1, 1, 200_000),
  })
  const shapes = fc.array(fc.array(shape, { maxLength: 8 }), { minLength: 1, maxLength: 4 })
  const ends = fc.constantFrom('first' as const, 'last' as const)
  const property = fc.asyncProperty(shapes, ends, fc.integer({ min: 1, max: 20 }), async (partitions, take, limit) => {
    const written: number[][] = partitions.map(() => [])
    const logs = partitions.map((batches, partition) =>
      batches.map(({ gap, count, size }) => {
        const base = (written[partition].at(-1) ?? -1) + 1 + gap
        for (let index = 0; index < count; index++) written[partition].push(base + index)
        return batch(base, values(count, size))
      }),
    )
    const seen: { partition: number; offset: number; timestamp: number }[] = []
    for (let page = await read(logs, { take, limit }); page.records.length > 0;) {
      seen.push(...page.records)
      const rest = page.covered.map(({ from, to }) => (take === 'first' ? { from: to } : { to: from }))
      page = await read(logs, { take, limit }, rest)
    }
    if (take === 'last') seen.reverse()
    expect(logs.map((_, id) => seen.filter(({ partition }) => partition === id).map(({ offset }) => offset))).toEqual(
      written,
    )
    const times = seen.map(({ timestamp }) => timestamp)
    expect(times).toEqual(times.toSorted((a, b) => a - b))
  })
  await fc.assert(property, { numRuns: 60 })
})

test('the latest records of a long log take one fetch, and those before a wide gap a few', async () => {
  const dense = Array.from({ length: 300 }, (_, index) => batch(index * 100, values(100, 1000)))
  expect(await read([dense], { take: 'last', limit: 50 })).toMatchObject({ fetches: 1, records: { length: 50 } })
  const page = await read([[...dense, batch(1e9, values(1))]], { take: 'last', limit: 3 })
  expect(page).toMatchObject({ offsets: [1e9, 29_999, 29_998], complete: true })
  expect(page.fetches).toBeLessThan(100)
})

/** A frame of stored blocks and of runs of zeros, which asks for a window of 128 MiB. */
function zstd(raw: Buffer): Buffer {
  const parts: Buffer[] = [Buffer.from('28b52ffd0088', 'hex')]
  for (let at = 0; at < raw.length; at += MIB / 8) {
    const block = raw.subarray(at, at + MIB / 8)
    const [head, run] = [Buffer.alloc(3), block.equals(Buffer.alloc(block.length))]
    head.writeUIntLE(block.length * 8 + (run ? 2 : 0) + Number(at + block.length === raw.length), 0, 3)
    parts.push(head, run ? Buffer.alloc(1) : block)
  }
  return Buffer.concat(parts)
}

test.each([
  ['gzip', 1, (raw: Buffer) => gzipSync(raw)],
  ['snappy', 2, (raw: Buffer) => snappy.compress(raw)],
  ['lz4', 3, (raw: Buffer) => lz4.compress(raw)],
  ['zstd', 4, zstd],
])('a %s bomb is skipped and named, and the batches around it are read', async (_, codec, pack) => {
  const log = [values(1, 5), values(1, 17 * MIB), values(1, 7)].map((each, at) => batch(at, each, { codec, pack }))
  const page = await read([log], { take: 'last', limit: 5 })
  expect(page.records.map(({ value }) => value.length)).toEqual([7, 5])
  expect(page.skipped).toEqual([{ topic: 't', partition: 0, from: 1, to: 2, reason: 'too-large' }])
})

test('a log of nothing but bombs ends the read early, and the next one goes on behind them', async () => {
  const { bytes } = batch(0, values(1, 17 * MIB), { codec: 4, pack: zstd })
  const log = Array.from({ length: 50 }, (_, at) => ({ next: at + 1, bytes: Buffer.from(bytes).fill(at, 7, 8) }))
  const page = await read([log], { take: 'first', limit: 5 })
  expect(page).toMatchObject({ complete: false, skipped: { length: 4 }, covered: [{ from: 0, to: 4 }] })
})

test('a batch that cannot be unpacked is skipped and named', async () => {
  const page = await read([[batch(0, values(2), { codec: 1 }), batch(2, values(1))]], { take: 'first', limit: 5 })
  expect(page).toMatchObject({ offsets: [2], skipped: [{ from: 0, to: 2, reason: 'unreadable' }] })
})

test('a 10 MB record is cut, with its size, and a batch of a million gives only those asked for', async () => {
  const [large] = (await read([[batch(0, values(1, 10e6))]], { take: 'last', limit: 5 })).records
  expect([large.value.length, large.value.buffer.byteLength, large.valueSize]).toEqual([MIB, MIB, 10e6])
  const page = await read([[batch(0, values(1e6, 0))]], { take: 'last', limit: 2 })
  expect(page).toMatchObject({ offsets: [999_999, 999_998], fetches: 1 })
})

test('1,000 partitions are all read if their batches are small, and within the budget if they are large', async () => {
  const small = Array.from({ length: 1000 }, (_, id) => [batch(id, values(1, 100))])
  const page = await read(small, { take: 'last', limit: 2 })
  expect(page).toMatchObject({ offsets: [999, 998], complete: true })
  const large = await read(Array(1000).fill([batch(0, values(100, 10_000))]), { take: 'last', limit: 50 })
  expect(large).toMatchObject({ complete: false, records: { length: 50 } })
  expect(large.fetched).toBeLessThan(70 * MIB)
})
