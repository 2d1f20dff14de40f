import { setTimeout as sleep } from 'node:timers/promises'
import type { LimitFunction } from 'p-limit'
import { backOff } from '@/prisma-free-state/backoff'
import { isKafkaError, reasonOf } from '@/prisma-free-state/errors'
import type { Fetched } from '@/prisma-free-state/kafkajs/fetch'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicLink } from '@/prisma-free-state/kafkajs/topic-client'
import { TransactionLink } from '@/prisma-free-state/kafkajs/transaction-link'
import type { StoreOptions } from '@/prisma-free-state/options'
import { decodeBatchesWith, positionAfter } from '@/prisma-free-state/kafkajs/decode-batches'
import { Conditions } from '@/prisma-free-state/conditions'
import { readCarried } from '@/prisma-free-state/kafkajs/record-batch'
import { pack, type Shipment } from './output-batches'
import type { RelayOptions } from './types'

const FETCH_BYTES = 1024 * 1024
/** Between the fetches of a lane that has caught up. Without it, a trickle would cost a transaction for each record. */
const LINGER_MS = 100
const FINISH_MS = 3000
/** Losing the fence in a rebalance, or meeting a leader election, is routine. */
const WARN_AFTER_MS = 5000
const WARN_EVERY_MS = 60_000

interface Position {
  committed: number
  end: number
}

export interface LaneContext {
  options: StoreOptions
  relay: RelayOptions
  /** Bounds how many lanes hold decoded records at once. */
  turn: LimitFunction
  assigned(partition: number): boolean
}

/**
 * The work on one input partition. The group only says who should do it. What makes it exactly once is the order here:
 * take the partition's fence, then read its committed offset, and after any error do both again. So a commit whose
 * answer was lost needs no verdict, and a process that wrongly thinks itself assigned costs only time.
 */
export class Lane {
  restarts = 0
  private reached: Position | undefined
  private session: Session | undefined
  private inTransaction = false
  private outOfRange = false
  private trouble: { failures: number; warnAt: number; warned: boolean } | undefined
  /** By topic, a size below that of a batch which the broker refused although it seemed to fit. */
  private readonly ceilings = new Map<string, number>()
  private readonly conditions = new Conditions()
  private readonly stopping = new AbortController()
  private readonly running: Promise<void>

  constructor(
    private readonly context: LaneContext,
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
    const patience = setTimeout(() => this.session?.close(), FINISH_MS)
    await this.running
    clearTimeout(patience)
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
      if (!this.wanted) this.reached = this.trouble = undefined
    }
  }

  private async recover(failure: unknown): Promise<void> {
    this.restarts++
    this.outOfRange = isKafkaError(failure, 'OFFSET_OUT_OF_RANGE')
    const trouble = (this.trouble ??= { failures: 0, warnAt: Date.now() + WARN_AFTER_MS, warned: false })
    const lasting = Date.now() >= trouble.warnAt
    if (lasting) Object.assign(trouble, { warnAt: Date.now() + WARN_EVERY_MS, warned: true })
    const fields = { ...this.fields, reason: reasonOf(failure) }
    this.context.options.log[lasting ? 'warn' : 'debug'](fields, 'The partition is held up; retrying')
    await backOff(++trouble.failures, this.stopping.signal)
  }

  /** Ends only by throwing. */
  private async work(session: Session): Promise<never> {
    const { partition } = this
    const { groupId, input: topic, outputs } = this.context.relay
    const input = await TopicLink.open(session, topic)
    const broker = input.leaders.find(({ partitions }) => partitions.includes(partition))?.broker
    if (!broker) throw new Error('the partition has no leader')
    const output = await TransactionLink.open(session, { groupId, topic, partition }, outputs)
    const position = (this.reached = await this.resume(input, await output.committedOffset()))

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
      if (next > position.committed) await this.context.turn(() => this.forward(session, output, fetched, position))
      if (this.trouble?.warned) this.context.options.log.info(this.fields, 'The partition moves again')
      this.trouble = undefined
    }
  }

  private async resume(input: TopicLink, committed: number | undefined): Promise<Position> {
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

  private async forward(
    session: Session,
    output: TransactionLink,
    fetched: Fetched,
    at: { committed: number },
  ): Promise<void> {
    const { relay } = this.context
    const limitOf = (topic: string): number => Math.min(output.maxBytes(topic), this.ceilings.get(topic) ?? Infinity)
    if (session.failure) throw session.failure
    const { records, position } = decodeBatchesWith(readCarried, fetched, at.committed)
    for (let start = 0; at.committed < position;) {
      await session.run(() => relay.prepare())
      const shipment = pack(records, start, relay.route, limitOf)
      if (shipment.cramped && (await output.renewLimits())) continue
      const offset = records[(start = shipment.next)]?.offset ?? position
      await this.commit(output, shipment, offset)
      at.committed = offset
      this.ceilings.clear()
      relay.committed(shipment.outcomes)
      if (!this.wanted) throw new Error('the partition was given up')
    }
  }

  private async commit(output: TransactionLink, { batches }: Shipment, offset: number): Promise<void> {
    this.inTransaction = true
    try {
      await output.begin([...new Set(batches.map(({ topic }) => topic))], offset)
      for (const batch of batches) {
        await output.send(batch).catch((error: unknown) => {
          if (isKafkaError(error, 'MESSAGE_TOO_LARGE')) this.ceilings.set(batch.topic, batch.bytes - 1)
          throw error
        })
      }
    } catch (error) {
      // The next fence would abort it too, but there may be none, and the output's readers wait until it is decided.
      await output.end('abort').catch(() => {})
      throw error
    }
    await output.end('commit')
    this.inTransaction = false
  }
}
