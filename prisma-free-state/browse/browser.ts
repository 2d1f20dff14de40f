import pLimit from 'p-limit'
import { backOff } from '@/prisma-free-state/backoff'
import { unavailable } from '@/prisma-free-state/errors'
import { BrokerClient } from '@/prisma-free-state/kafkajs/broker-client'
import { Session } from '@/prisma-free-state/kafkajs/session'
import type { StoreOptions } from '@/prisma-free-state/options'
import { locate } from './locate'
import { readPage } from './read-page'
import type { RecordBrowser, RecordPage, RecordQuery } from './types'

const READS_AT_ONCE = 3
/** A kept connection may have been closed, a leader may have moved, and retention may have cut the log. */
const TRIES = 6
const RETRY_FOR_MS = 3000

/** By address. The empty one stands for any broker. */
type Clients = Map<string, BrokerClient>

/** Each read has connections to itself, so that its failure ends no other. They are kept for the next read. */
export function recordBrowser(options: StoreOptions, signal: AbortSignal): RecordBrowser {
  const limit = pLimit(READS_AT_ONCE)
  const pool = Array.from({ length: READS_AT_ONCE }, (): Clients => new Map())
  const idle = [...pool]
  signal.addEventListener('abort', () => pool.forEach(disconnect))

  function disconnect(clients: Clients): void {
    for (const { session } of clients.values()) session.close()
    clients.clear()
  }

  async function read(clients: Clients, query: RecordQuery): Promise<RecordPage> {
    const client = (address = ''): BrokerClient => {
      signal.throwIfAborted()
      const brokers = address ? [address] : options.brokers
      if (!clients.has(address)) clients.set(address, new BrokerClient(new Session({ ...options, brokers })))
      return clients.get(address)!
    }
    const began = Date.now()
    for (let tries = 1; ; tries++) {
      try {
        return await readPage(await locate(client, query), query)
      } catch (error) {
        disconnect(clients)
        if (tries === TRIES || signal.aborted || Date.now() - began > RETRY_FOR_MS)
          throw unavailable(`Kafka did not give the records (${options.brokers.join(', ')})`, error)
        await backOff(tries, signal)
      }
    }
  }

  return {
    readRecords: (query) =>
      limit(() => {
        const clients = idle.pop()!
        return read(clients, query).finally(() => idle.push(clients))
      }),
  }
}
