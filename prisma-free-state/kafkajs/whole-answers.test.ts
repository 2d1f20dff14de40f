import { once } from 'node:events'
import { createServer } from 'node:net'
import { setImmediate as nextTurn } from 'node:timers/promises'
import Connection from 'kafkajs/src/network/connection.js'
import { expect, onTestFinished, test } from 'vitest'
import { connectWhole, dropEmptyRests } from './whole-answers'

function answer(length) {
  const bytes = Buffer.alloc(4 + length, `answer of ${length}`)
  bytes.writeInt32BE(length)
  return bytes
}

async function hear(pieces, host = '127.0.0.1') {
  const server = createServer(async (socket) => {
    socket.setNoDelay(true).on('error', () => {})
    for (const piece of pieces) await nextTurn(socket.write(piece))
    socket.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const heard = []
  const socket = connectWhole(host, server.address().port, () => {}).on('data', (data) => heard.push(data))
  await once(socket, 'end')
  return heard
}

test.each([1, 3, 1000])('answers come out whole from pieces of %i bytes, and a cut-off one never', async (size) => {
  const answers = [answer(9), answer(0), answer(70)]
  const all = Buffer.concat([...answers, answer(20).subarray(0, 10)])
  const pieces = Array.from({ length: Math.ceil(all.length / size) }, (_, at) =>
    all.subarray(at * size, (at + 1) * size),
  )
  expect(await hear(pieces)).toEqual(answers)
})

test('an answer of megabytes comes out whole, from a broker that goes by a name', async () => {
  const large = answer(5_000_000)
  expect((await hear([large], 'localhost')).map((each) => each.equals(large))).toEqual([true])
})

test('another protocol is an error', async () => {
  await expect(hear(['HTTP/1.1 400 Bad Request\r\n\r\n'])).rejects.toThrow("not in Kafka's protocol")
})

test('kafkajs passes whole answers on without a copy', () => {
  dropEmptyRests()
  const payloads = []
  const requestQueue = { fulfillRequest: ({ payload }) => payloads.push(payload) }
  const connection = { chunks: [], bytesBuffered: 0, bytesNeeded: 4, requestQueue }
  const answers = [answer(50_000), answer(60_000)]
  for (const each of answers) Connection.prototype.processData.call(connection, each)
  expect(payloads.map(({ buffer }, at) => buffer === answers[at].buffer)).toEqual([true, true])
})
