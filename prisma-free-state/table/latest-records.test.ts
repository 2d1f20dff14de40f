import { expect, test } from 'vitest'
import { LatestRecords } from './latest-records'

test("each key's last record survives, and only the newest fetches stay pinned", () => {
  const latest = new LatestRecords(150_000)
  const fetches = Array.from({ length: 10 }, (_, n) => Buffer.alloc(100_000, n))
  fetches.forEach((bytes, offset) => {
    for (const key of [`own-${offset}`, 'shared']) {
      latest.add({ partition: 0, offset, timestamp: 0, key, bytes, start: 5, end: 7 })
    }
  })

  const records = [...latest.values()]
  expect(records).toHaveLength(11)
  expect(records.find(({ key }) => key === 'shared').offset).toBe(9)
  for (const { bytes, start, end, offset } of records) expect([...bytes.subarray(start, end)]).toEqual([offset, offset])
  const pinned = fetches.filter((fetch) => records.some(({ bytes }) => bytes.buffer === fetch.buffer))
  expect(pinned).toHaveLength(2)
})
