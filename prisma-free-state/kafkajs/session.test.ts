import { once } from 'node:events'
import { createServer } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { Session } from './session'

/** A stand-in for a broker that accepts connections and never answers. */
async function silentBroker() {
  const sockets = []
  const server = createServer((socket) => sockets.push(socket.on('error', () => {}).resume())).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  const log = { debug() {}, info() {}, warn() {} }
  const session = new Session({ brokers: [`127.0.0.1:${server.address().port}`], clientId: 'test', log })
  return { server, sockets, session }
}

test('closing ends a request that is out, and kafkajs cannot reconnect', async () => {
  const { server, sockets, session } = await silentBroker()
  const connecting = session.kafka.admin().connect()
  const call = session.run(() => connecting)
  const [socket] = await once(server, 'connection')
  await once(socket, 'data')
  session.close(new Error('given up'))

  await expect(call).rejects.toThrow('given up')
  await expect(connecting).rejects.toThrow('given up')
  await expect.poll(() => sockets.map(({ destroyed }) => destroyed)).toEqual([true])
})

test('a missed deadline ends the session, and later work is never started', async () => {
  const { session } = await silentBroker()
  await expect(session.run(() => session.kafka.admin().connect(), 20)).rejects.toThrow('no answer within 20 ms')
  await expect(session.run(() => expect.unreachable())).rejects.toThrow('no answer within 20 ms')
})
