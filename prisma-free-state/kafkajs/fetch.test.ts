import Encoder from 'kafkajs/src/protocol/encoder.js'
import stockResponse from 'kafkajs/src/protocol/requests/fetch/v11/response.js'
import { expect, test } from 'vitest'
import { decodeBatches } from './decode-batches'
import { fetchBatches } from './fetch'

/** Offsets 0 to 4, with every record compacted away. */
const emptied = new Encoder().writeInt64(0).writeBytes(Buffer.alloc(49).fill(2, 4, 5).fill(4, 14, 15)).buffer

function answer(errorCode) {
  const aborted = new Encoder().writeInt64(7).writeInt64(3)
  const partition = new Encoder().writeInt32(0).writeInt16(errorCode).writeInt64(9).writeInt64(5).writeInt64(0)
  partition.writeArray([aborted]).writeInt32(-1).writeBytes(emptied)
  const topic = new Encoder().writeString('t').writeArray([partition])
  return new Encoder().writeInt32(0).writeInt16(0).writeInt32(0).writeArray([topic]).buffer
}

const brokerAnswering = (raw) => ({
  connectionPool: { send: async ({ response }) => response.parse(response.decode(raw)) },
})

test("kafkajs's decoder leaves no trace of an emptied batch, so its consumer cannot pass one", async () => {
  const { responses } = await stockResponse.decode(answer(0))
  expect(responses[0].partitions[0].messages).toEqual([])
})

test('the raw fetch keeps it, and gives the high watermark and the aborted transactions', async () => {
  const [fetched] = await fetchBatches(brokerAnswering(answer(0)), 't', [[0, 0]])
  expect(fetched).toMatchObject({ highWatermark: 9, aborted: [{ producerId: 7n, firstOffset: 3 }] })
  expect(decodeBatches(fetched, 0)).toMatchObject({ records: [], position: 5 })
})

test("a partition's error is thrown", async () => {
  const fetching = fetchBatches(brokerAnswering(answer(1)), 't', [[0, 0]])
  await expect(fetching).rejects.toMatchObject({ type: 'OFFSET_OUT_OF_RANGE' })
})
