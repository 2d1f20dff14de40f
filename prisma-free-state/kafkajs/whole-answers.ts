import { connect, type Socket } from 'node:net'
import Connection from 'kafkajs/src/network/connection.js'

const SIZE_BYTES = 4
const MAX_ANSWER_BYTES = 1024 ** 3
const KEEP_ALIVE_MS = 60_000

/**
 * A plain socket that reads each answer straight into a buffer of its size, and emits it whole. Left to itself, kafkajs
 * collects pieces of 64 KiB and joins them, so a replay would allocate the log twice and copy it once.
 */
export function connectWhole(host: string, port: number, onConnect: () => void): Socket {
  const size = Buffer.alloc(SIZE_BYTES)
  let target = size
  let filled = 0

  function callback(read: number): boolean {
    filled += read
    if (target === size && filled === SIZE_BYTES) {
      const length = size.readUInt32BE()
      if (length > MAX_ANSWER_BYTES) {
        filled = 0
        socket.destroy(new Error("the answer is not in Kafka's protocol"))
        return false
      }
      target = Buffer.allocUnsafe(SIZE_BYTES + length)
      size.copy(target)
    }
    if (filled === target.length) {
      const answer = target
      target = size
      filled = 0
      socket.emit('data', answer)
    }
    return true
  }

  const socket = connect({ host, port, onread: { buffer: () => target.subarray(filled), callback } }, onConnect)
  return socket.setKeepAlive(true, KEEP_ALIVE_MS)
}

const { processData } = Connection.prototype

/** kafkajs keeps the empty rest of the last answer, and would copy the next one to join the two. */
export function dropEmptyRests(): void {
  Connection.prototype.processData = takeData
}

function takeData(this: Connection, data: Buffer): void {
  if (this.bytesBuffered === 0) this.chunks = []
  processData.call(this, data)
}
