import type { Consumer, PartitionAssigner } from 'kafkajs'
import { backOff } from '@/prisma-free-state/backoff'
import { reasonOf } from '@/prisma-free-state/errors'
import { leaveGroup } from '@/prisma-free-state/kafkajs/leave-group'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { Listeners } from '@/prisma-free-state/listeners'
import type { StoreOptions } from '@/prisma-free-state/options'
import { stickyAssigner } from './assignor'
import type { Leadership } from './types'

/** The lowest that a broker allows by default. */
const SESSION_MS = 6000
/** Shorter than the session, so that a leader stands down before the group can name another. */
const LEASE_MS = 4500
const REBALANCE_MS = 10_000
/** Longer than any rebalance: a member that hears nothing for this long starts over. */
const SILENCE_MS = 15_000
const LEAVE_MS = 3000
const WARN_AT_FAILURE = 8

/** Membership of a consumer group that consumes nothing: being assigned a partition is leading it. */
export class GroupLeadership implements Leadership {
  private readonly listeners: Listeners<[]>
  private readonly stopping = new AbortController()
  private readonly running: Promise<void>
  private session: Session | undefined
  private consumer: Consumer | undefined
  private memberId: string | undefined
  private held: Record<string, number[]> = {}
  /** No later than the sending of the last request that the coordinator accepted. */
  private confirmedAt = 0
  private joined = false
  private announced = '[]'
  private lapse: NodeJS.Timeout | undefined
  private failures = 0

  constructor(
    private readonly options: StoreOptions,
    private readonly groupId: string,
    private readonly topics: string[],
    /** By default a topic has one leader, which keeps it. */
    private readonly assigner?: PartitionAssigner,
  ) {
    this.listeners = new Listeners(options.log)
    this.running = this.run()
  }

  leads(topic: string): boolean {
    return this.partitionsOf(topic).length > 0
  }

  /** Those that this process is assigned, and none unless its last heartbeat is recent. */
  partitionsOf(topic: string): number[] {
    const current = this.joined && !this.stopping.signal.aborted && this.ageMs < LEASE_MS
    return current && Object.hasOwn(this.held, topic) ? this.held[topic]! : []
  }

  subscribe(listener: () => void): () => void {
    return this.listeners.add(listener)
  }

  async stop(): Promise<void> {
    const { session, consumer, joined } = this
    this.stopping.abort()
    this.announce()
    if (joined) await session?.run(() => consumer!.disconnect(), LEAVE_MS).catch(() => {})
    session?.close()
    await this.running
  }

  private get ageMs(): number {
    return performance.now() - this.confirmedAt
  }

  private async run(): Promise<void> {
    while (!this.stopping.signal.aborted) {
      const session = (this.session = new Session(this.options))
      const silence = setTimeout(() => session.close(new Error('the group coordinator is silent')), SILENCE_MS)
      await session.run(() => this.attend(session, silence)).catch((error: unknown) => session.close(error))
      clearTimeout(silence)
      this.joined = false
      this.announce()
      if (this.stopping.signal.aborted) return
      const level = ++this.failures === WARN_AT_FAILURE ? 'warn' : 'debug'
      const fields = { groupId: this.groupId, reason: reasonOf(session.failure) }
      this.options.log[level](
        fields,
        `Cannot take part in the ${this.assigner ? 'group' : 'leader election'}; retrying`,
      )
      await backOff(this.failures, this.stopping.signal)
    }
  }

  /** Ends only by throwing. */
  private async attend(session: Session, silence: NodeJS.Timeout): Promise<never> {
    if (this.memberId) await leaveGroup(session.kafka, this.groupId, this.memberId)
    this.memberId = undefined

    const consumer = session.kafka.consumer({
      groupId: this.groupId,
      partitionAssigners: [
        this.assigner ?? stickyAssigner(() => ({ held: Object.keys(this.held), ageMs: this.ageMs })),
      ],
      sessionTimeout: SESSION_MS,
      rebalanceTimeout: REBALANCE_MS,
      // kafkajs heartbeats between fetches, so the fetch's wait sets the pace.
      heartbeatInterval: 400,
      maxWaitTimeInMs: 500,
      allowAutoTopicCreation: false,
      retry: { retries: 5, restartOnFailure: async () => false },
    })
    this.consumer = consumer

    let heardAt = performance.now()
    const confirm = (sentAfter: number, assignment?: Record<string, number[]>): void => {
      // The lease may have lapsed before its timer could fire. Whoever saw that waits to hear of the renewal.
      this.announce()
      if (assignment) [this.held, this.joined] = [assignment, true]
      heardAt = performance.now()
      this.confirmedAt = sentAfter
      this.failures = 0
      silence.refresh()
      this.announce()
    }
    consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
      if (session.failure) return
      // kafkajs's consumer can spin on a compacted transactional log, and would then miss its heartbeats.
      consumer.pause(this.topics.map((topic) => ({ topic })))
      this.memberId = payload.memberId
      confirm(performance.now() - payload.duration, payload.memberAssignment)
    })
    // A frozen process reads an old answer on waking, so a heartbeat vouches only for the time of the answer before it.
    consumer.on(consumer.events.HEARTBEAT, () => {
      if (!session.failure) confirm(heardAt)
    })
    consumer.on(consumer.events.CRASH, ({ payload }) => session.close(payload.error))

    await consumer.connect()
    await consumer.subscribe({ topics: this.topics })
    await consumer.run({ autoCommit: false, eachBatch: async () => {} })
    return new Promise<never>(() => {})
  }

  private announce(): void {
    const leading = this.topics.filter((topic) => this.leads(topic)).map((topic) => [topic, this.partitionsOf(topic)])
    clearTimeout(this.lapse)
    if (leading.length > 0) this.lapse = setTimeout(() => this.announce(), LEASE_MS - this.ageMs + 1)
    if (JSON.stringify(leading) === this.announced) return
    this.announced = JSON.stringify(leading)
    this.listeners.call()
  }
}
