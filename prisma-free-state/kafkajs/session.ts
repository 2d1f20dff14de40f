import type { Socket } from 'node:net'
import kafkajs, { type ISocketFactory, type Kafka } from 'kafkajs'
import defaultSocketFactory from 'kafkajs/src/network/socketFactory.js'
import type { StoreOptions } from '@/prisma-free-state/options'
import { nameDenials, QUICK_RETRY, quickenFencing } from './cluster'
import { restIdleTimer } from './idle-timer'
import { kafkajsSasl } from './sasl'
import { connectWhole, dropEmptyRests } from './whole-answers'

/**
 * A kafkajs client that can be ended at once. kafkajs's `disconnect` waits for a long poll, and its retries reconnect
 * afterwards and send what the caller has given up on. A closed session has no socket and gets no new one.
 */
export class Session {
  readonly kafka: Kafka
  /** Why the session ended; undefined while it is open. */
  failure: Error | undefined
  private readonly sockets = new Set<Socket>()
  private readonly calls = new Set<(reason: Error) => void>()

  constructor({ brokers, clientId, log, tls, sasl }: StoreOptions) {
    restIdleTimer()
    dropEmptyRests()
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
    quickenFencing(this.kafka)
    nameDenials(this.kafka)
  }

  /** Settles like `work`, unless the session ends first. Missing the deadline ends it. */
  run<Result>(work: () => Promise<Result>, timeoutMs?: number): Promise<Result> {
    if (this.failure) return Promise.reject(this.failure)
    const expire = (): void => this.close(new Error(`no answer within ${timeoutMs} ms`))
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs)
    const forget = (call: (reason: Error) => void): void => {
      clearTimeout(timer)
      this.calls.delete(call)
    }
    return new Promise((resolve, reject) => {
      const fail = (reason: Error): void => {
        forget(fail)
        reject(reason)
      }
      this.calls.add(fail)
      new Promise<Result>((settle) => settle(work())).then((result) => {
        forget(fail)
        resolve(result)
      }, fail)
    })
  }

  close(reason: unknown = new Error('the connection was closed')): void {
    if (this.failure) return
    const failure = (this.failure = reason instanceof Error ? reason : new Error(String(reason)))
    for (const fail of this.calls) fail(failure)
    for (const socket of this.sockets) socket.destroy(failure)
  }

  private readonly connect: ISocketFactory = (target) => {
    if (this.failure) throw this.failure
    const socket = target.ssl
      ? defaultSocketFactory()(target)
      : connectWhole(target.host, target.port, target.onConnect)
    socket.setNoDelay(true)
    this.sockets.add(socket)
    return socket.once('close', () => this.sockets.delete(socket))
  }
}
