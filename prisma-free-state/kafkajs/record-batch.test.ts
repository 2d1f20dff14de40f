import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeBatchesWith, readBinaryRecord } from './decode-batches'
import { RecordBatch } from './record-batch'

const bytes = fc.option(fc.uint8Array({ maxLength: 300, size: 'max' }).map((array) => Buffer.from(array)))
const record = fc.record({ key: bytes, value: bytes, timestamp: fc.integer({ min: -1, max: 2 ** 45 }) })
/** One header, `a`, whose value is null. */
const HEADERS = Buffer.from([2, 97, 1])

test('a batch reads back as it was written, and is no larger than it reckoned', () => {
  fc.assert(
    fc.property(fc.array(record, { minLength: 1 }), (records) => {
      const batch = new RecordBatch('out', 0)
      for (const each of records) {
        batch.add({ ...each, headerCount: 1, headers: HEADERS, addedHeaders: [['b', 'c']] })
      }
      const batches = batch.encode({ transactionalId: 'id', producerId: '7', producerEpoch: 1 }, 0)
      expect(batches.length).toBeLessThanOrEqual(batch.bytes)
      const headers = Buffer.from([...HEADERS, 2, 98, 2, 99])
      expect(
        decodeBatchesWith(readBinaryRecord, { partition: 0, highWatermark: 0, aborted: [], batches }, 0).records,
      ).toEqual(records.map((each, offset) => ({ ...each, partition: 0, offset, headerCount: 2, headers })))
    }),
  )
})
