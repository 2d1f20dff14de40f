import Encoder from 'kafkajs/src/protocol/encoder.js'
import metadata from 'kafkajs/src/protocol/requests/metadata/index.js'
import { expect, test } from 'vitest'
import { fetchIdentity } from './identity'

const ID = '0123456789abcdef0123456789abcdef'

function brokerAnswering(errorCode) {
  const raw = new Encoder().writeUVarInt(0).writeInt32(0).writeUVarInt(2)
  raw.writeInt32(1).writeUVarIntString('host').writeInt32(9092).writeUVarIntString(null)
  raw.writeUVarInt(1).writeUVarInt(9).writeUVarInt(2).writeInt16(0) // a tagged field of the future
  raw.writeUVarIntString('cluster').writeInt32(1).writeUVarInt(2)
  raw.writeInt16(errorCode).writeUVarIntString('t').writeBuffer(Buffer.from(ID, 'hex'))
  raw.writeBoolean(false).writeUVarInt(4)
  return {
    versions: { 3: { maxVersion: 13 } },
    connectionPool: { send: async ({ response }) => response.parse(response.decode(raw.buffer)) },
  }
}

test('kafkajs speaks no Metadata version that has topic ids', () => {
  expect(Math.max(...metadata.versions)).toBeLessThan(10)
})

test("version 10 gives a topic's id and its number of partitions", async () => {
  expect(await fetchIdentity(brokerAnswering(0), 't')).toEqual({ id: ID, partitions: 3 })
})

test('a missing topic is an error', async () => {
  await expect(fetchIdentity(brokerAnswering(3), 't')).rejects.toMatchObject({ type: 'UNKNOWN_TOPIC_OR_PARTITION' })
})

test('a broker without topic ids is read all the same', async () => {
  const topicMetadata = [{ partitionMetadata: [{}] }]
  const broker = { versions: { 3: { maxVersion: 9 } }, metadata: async () => ({ topicMetadata }) }
  expect(await fetchIdentity(broker, 't')).toEqual({ id: null, partitions: 1 })
})
