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
  const shipments = [pack(records, 0, route, () => 50_000)]
  while (shipments.at(-1)!.next < records.length)
    shipments.push(pack(records, shipments.at(-1)!.next, route, () => 50_000))
  expect(shipments.map(({ outcomes }) => outcomes.get('sent'))).toEqual([416, 416, 168])
  const batches = shipments.flatMap((shipment) => shipment.batches)
  expect(batches.reduce((sum, { count }) => sum + count, 0)).toBe(records.length)
  expect(Math.max(...batches.map(({ bytes }) => bytes))).toBeLessThan(50_000)
})
