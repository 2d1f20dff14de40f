import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'

const SSL_REQUEST_BYTES = 8
const ASK_FOR_PASSWORD = Buffer.from([0x52, 0, 0, 0, 8, 0, 0, 0, 3])

/** Speaks enough of PostgreSQL's protocol to ask a client for its password in clear, and keeps what it is told. */
export async function startPasswordReceiver() {
  const passwords = new Set<string>()
  const server = createServer((socket) => {
    socket.on('error', () => socket.destroy())
    socket.on('data', (message: Buffer) => {
      if (message[0] === 0) return void socket.write(message.length === SSL_REQUEST_BYTES ? 'N' : ASK_FOR_PASSWORD)
      if (message.toString('latin1', 0, 1) === 'p') passwords.add(message.subarray(5, -1).toString())
      socket.destroy()
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { port: (server.address() as AddressInfo).port, passwords, close: () => void server.close() }
}
