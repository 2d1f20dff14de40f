import { expect, test } from 'vitest'
import { pack } from './output-batches'

const records = Array.from({ length: 1000 }, (_, offset) => ({
  partition: 0,
  offset,
  timestamp: 0,
  key: null,
  value: null,
  headerCount: 0,
  headers: Buffer.alloc(0),
}))
const value = Buffer.alloc(10_000)
const route = () => ({ topic: 'out', value, outcome: 'sent' })

test("records that grow are spread over transactions, in batches below the topic's limit", () => {
  const transactions = [pack(records, 0, route, () => ({ partition: 0, maxBytes: 50_000 }))]
  while (transactions.at(-1)!.next < records.length)
    transactions.push(pack(records, transactions.at(-1)!.next, route, () => ({ partition: 0, maxBytes: 50_000 })))
  expect(transactions.map(({ outcomes }) => outcomes.get('sent'))).toEqual([416, 416, 168])
  const batches = transactions.flatMap((packed) => packed.batches)
  expect(batches.reduce((sum, { count }) => sum + count, 0)).toBe(records.length)
  expect(Math.max(...batches.map(({ bytes }) => bytes))).toBeLessThan(50_000)
})
