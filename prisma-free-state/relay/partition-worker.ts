import { setTimeout as sleep } from 'node:timers/promises'
import type { LimitFunction } from 'p-limit'
import pTimeout from 'p-timeout'
import { backOff } from '@/prisma-free-state/backoff'
import { Conditions } from '@/prisma-free-state/conditions'
import { decodeBatchesWith, positionAfter, readBinaryRecord } from '@/prisma-free-state/kafkajs/decode-batches'
import { isKafkaError, reasonOf } from '@/prisma-free-state/kafkajs/errors'
import type { Fetched } from '@/prisma-free-state/kafkajs/fetch'
import { ProducerSession } from '@/prisma-free-state/kafkajs/producer-session'
import type { RecordBatch } from '@/prisma-free-state/kafkajs/record-batch'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicClient } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { pack, type OutputPartition } from './output-batches'
import type { RelayOptions } from './types'

const FETCH_BYTES = 1024 * 1024
/** Between the fetches of a worker that has caught up. Without it, a trickle would cost a transaction for each record. */
const LINGER_MS = 100
const TIMEOUTS = { transactionMs: 30_000, callMs: 10_000 }
const FINISH_MS = 3000
/** Losing the fence in a rebalance, or meeting a leader election, is routine. */
const WARN_AFTER_MS = 5000
const WARN_EVERY_MS = 60_000

interface Position {
  committed: number
  end: number
}

export interface WorkerContext {
  options: StoreOptions
  relay: RelayOptions
  /** Bounds how many workers hold decoded records at once. */
  limit: LimitFunction
  assigned(partition: number): boolean
}

/**
 * A partition worker relays one input partition exactly once. It takes the partition's fence, only then reads the
 * committed offset, and does both again after any error. So it need not know whether a commit whose answer was lost took
 * place, and a process that wrongly thinks itself assigned costs only time. The group only says who should do the work.
 */
export class PartitionWorker {
  restarts = 0
  private reached: Position | undefined
  private session: Session | undefined
  private inTransaction = false
  private outOfRange = false
  private outage: { failures: number; warnAt: number; warned: boolean } | undefined
  private readonly outputs = new Map<string, OutputPartition>()
  /** By topic, a size below that of a batch which the broker refused although it seemed to fit. */
  private readonly ceilings = new Map<string, number>()
  private readonly conditions = new Conditions()
  private readonly stopping = new AbortController()
  private readonly running: Promise<void>

  constructor(
    private readonly context: WorkerContext,
    readonly partition: number,
  ) {
    this.running = this.run()
  }

  /** Undefined while the partition is not assigned, and until its committed offset is known. */
  get position(): Position | undefined {
    return this.wanted ? this.reached : undefined
  }

  /** Call when the assignment may have changed. A transaction that is under way may finish. */
  review(): void {
    if (!this.wanted && !this.inTransaction) this.session?.close()
    this.conditions.changed()
  }

  async stop(): Promise<void> {
    this.stopping.abort()
    this.review()
    await pTimeout(this.running, { milliseconds: FINISH_MS, fallback: () => this.session?.close() })
    await this.running
  }

  private get wanted(): boolean {
    return !this.stopping.signal.aborted && this.context.assigned(this.partition)
  }

  private get fields(): object {
    return { topic: this.context.relay.input, partition: this.partition }
  }

  private async run(): Promise<void> {
    for (;;) {
      await this.conditions.until(() => this.wanted || this.stopping.signal.aborted)
      if (this.stopping.signal.aborted) return
      const session = (this.session = new Session(this.context.options))
      await session.run(() => this.work(session)).catch((error: unknown) => session.close(error))
      this.inTransaction = false
      if (this.wanted) await this.recover(session.failure)
      // Asked again, since the partition can be lost during the wait.
      if (!this.wanted) this.reached = this.outage = undefined
    }
  }

  private async recover(failure: unknown): Promise<void> {
    this.restarts++
    this.outOfRange = isKafkaError(failure, 'OFFSET_OUT_OF_RANGE')
    const outage = (this.outage ??= { failures: 0, warnAt: Date.now() + WARN_AFTER_MS, warned: false })
    const lasting = Date.now() >= outage.warnAt
    if (lasting) Object.assign(outage, { warnAt: Date.now() + WARN_EVERY_MS, warned: true })
    const fields = { ...this.fields, reason: reasonOf(failure) }
    this.context.options.log[lasting ? 'warn' : 'debug'](fields, 'The partition is held up; retrying')
    await backOff(++outage.failures, this.stopping.signal)
  }

  /** Ends only by throwing. */
  private async work(session: Session): Promise<never> {
    const { partition } = this
    const { groupId, input: topic, outputs } = this.context.relay
    const input = await TopicClient.open(session, topic)
    const broker = input.leaders.find(({ partitions }) => partitions.includes(partition))?.broker
    if (!broker) throw new Error('the partition has no leader')
    // Nothing else may go into the id: all who can commit this offset have to fence each other.
    const transactionalId = `${groupId}:${topic}:${partition}`
    const producer = new ProducerSession(session, { transactionalId, topics: outputs, ...TIMEOUTS })
    await producer.start()
    await this.readLimits(producer)
    const committed = await producer.committedOffset({ groupId, topic, partition })
    const position = (this.reached = await this.resume(input, committed))

    const fetch = (from: number, linger = false): Promise<Fetched[]> => {
      const ask = (): Promise<Fetched[]> =>
        input.fetch({ broker, partitions: [partition] }, new Map([[partition, from]]), FETCH_BYTES)
      const answer = linger ? sleep(LINGER_MS).then(ask) : ask()
      // The work may end before it awaits this.
      answer.catch(() => {})
      return answer
    }
    for (let ahead = fetch(position.committed); ;) {
      const fetched = (await ahead)[0]!
      const next = positionAfter(fetched, position.committed)
      position.end = fetched.highWatermark
      ahead = fetch(next, next >= position.end)
      if (next > position.committed) await this.context.limit(() => this.forward(session, producer, fetched, position))
      if (this.outage?.warned) this.context.options.log.info(this.fields, 'The partition moves again')
      this.outage = undefined
    }
  }

  private async resume(input: TopicClient, committed: number | undefined): Promise<Position> {
    const start = (await input.starts()).get(this.partition)!
    const end = (await input.ends()).get(this.partition)!
    const { log } = this.context.options
    const fields = { ...this.fields, committed, start, end }
    if (committed === undefined) {
      if (start > 0)
        log.info(fields, 'The group has no offset, and retention has passed 0; starting at the oldest record')
    } else if (committed < start) {
      log.warn(
        fields,
        `Retention has passed the committed offset: up to ${start - committed} records were deleted unread`,
      )
    } else if (committed > end && this.outOfRange) {
      log.warn(fields, 'The committed offset is beyond the end of the log; starting at the oldest record')
    } else return { committed, end }
    return { committed: start, end }
  }

  /** Asks for the output topics' size limits, and resolves to whether one has changed. */
  private async readLimits(producer: ProducerSession): Promise<boolean> {
    let changed = false
    for (const topic of this.context.relay.outputs) {
      const partition = this.partition % producer.partitionsOf(topic).length
      const maxBytes = Math.min(
        await producer.maxBatchBytes({ topic, partition }),
        this.ceilings.get(topic) ?? Infinity,
      )
      changed ||= maxBytes !== this.outputs.get(topic)?.maxBytes
      this.outputs.set(topic, { partition, maxBytes })
    }
    return changed
  }

  private async forward(session: Session, producer: ProducerSession, fetched: Fetched, at: Position): Promise<void> {
    const { relay } = this.context
    if (session.failure) throw session.failure
    const { records, position } = decodeBatchesWith(readBinaryRecord, fetched, at.committed)
    for (let start = 0; at.committed < position;) {
      await session.run(() => relay.prepare())
      const { batches, outcomes, next, hitLimit } = pack(records, start, relay.route, (topic) =>
        this.outputs.get(topic)!,
      )
      if (hitLimit && (await this.readLimits(producer))) continue
      const offset = records[(start = next)]?.offset ?? position
      await this.commit(producer, batches, offset)
      at.committed = offset
      this.ceilings.clear()
      relay.committed(outcomes)
      if (!this.wanted) throw new Error('the partition was given up')
    }
  }

  private async commit(producer: ProducerSession, batches: RecordBatch[], offset: number): Promise<void> {
    const { groupId, input: topic } = this.context.relay
    this.inTransaction = true
    try {
      await producer.sendOffset({ groupId, topic, partition: this.partition }, offset)
      await producer.addPartitions(batches)
      for (const batch of batches) {
        await producer.sendBatch(batch).catch((error: unknown) => {
          if (isKafkaError(error, 'MESSAGE_TOO_LARGE')) this.ceilings.set(batch.topic, batch.bytes - 1)
          throw error
        })
      }
    } catch (error) {
      // The next fence would abort it too, but there may be none, and the output's readers wait until it is decided.
      await producer.end('abort').catch(() => {})
      throw error
    }
    await producer.end('commit')
    this.inTransaction = false
  }
}
