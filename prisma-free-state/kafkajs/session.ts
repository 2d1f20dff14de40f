import { setMaxListeners } from 'node:events'
import type { Socket } from 'node:net'
import kafkajs, { type ISocketFactory, type Kafka } from 'kafkajs'
import defaultSocketFactory from 'kafkajs/src/network/socketFactory.js'
import pTimeout from 'p-timeout'
import type { StoreOptions } from '@/prisma-free-state/options'
import { nameDenials } from './cluster'
import { stopIdleTimer } from './idle-timer'
import { kafkajsSasl } from './sasl'

/** kafkajs's own first wait is 300 ms. */
const QUICK_RETRY = { initialRetryTime: 5, maxRetryTime: 50, multiplier: 1.5, factor: 0.5 }

/**
 * A session is a kafkajs client that ends at once and for good: once closed, it has no socket and gets no new one.
 * kafkajs's `disconnect` waits for a long poll, and its retries then reconnect and send what the caller has given up on.
 */
export class Session {
  /** Only this folder uses it. */
  readonly kafka: Kafka
  private readonly sockets = new Set<Socket>()
  private readonly closing = new AbortController()

  constructor({ brokers, clientId, log, tls, sasl }: StoreOptions) {
    stopIdleTimer()
    setMaxListeners(0, this.closing.signal)
    this.kafka = new kafkajs.Kafka({
      brokers,
      clientId,
      sasl: sasl && kafkajsSasl(sasl),
      socketFactory: (target) => this.connect(tls ? { ...target, ssl: tls() } : target),
      connectionTimeout: 3000,
      // `run` sets the deadlines. kafkajs's own would wake every connection ten times a second.
      enforceRequestTimeout: false,
      retry: { ...QUICK_RETRY, retries: brokers.length },
      // kafkajs reports routine events, such as a lost fence, as errors. The store warns of what lasts.
      logLevel: kafkajs.logLevel.WARN,
      logCreator:
        () =>
        ({ namespace, log: { message, error, broker } }) => {
          if (!this.failure) log.debug({ namespace, error, broker }, `kafkajs: ${message}`)
        },
    })
    nameDenials(this.kafka)
  }

  /** Why the session ended; undefined while it is open. */
  get failure(): Error | undefined {
    return this.closing.signal.reason
  }

  /** Settles like `work`, unless the session ends first. Missing the deadline ends it. */
  async run<Result>(work: () => Promise<Result>, milliseconds = Infinity): Promise<Result> {
    const { signal } = this.closing
    signal.throwIfAborted()
    const fallback = (): never => {
      this.close(new Error(`no answer within ${milliseconds} ms`))
      throw signal.reason
    }
    return pTimeout(work(), { milliseconds, signal, fallback })
  }

  close(reason: unknown = new Error('the connection was closed')): void {
    this.closing.abort(reason instanceof Error ? reason : new Error(String(reason)))
    for (const socket of this.sockets) socket.destroy(this.failure)
  }

  private readonly connect: ISocketFactory = (target) => {
    this.closing.signal.throwIfAborted()
    const socket = defaultSocketFactory()(target).setNoDelay(true)
    this.sockets.add(socket)
    return socket.once('close', () => this.sockets.delete(socket))
  }
}
