import { backOff } from '@/prisma-free-state/backoff'
import { reasonOf } from '@/prisma-free-state/kafkajs/errors'
import { GroupMember, type Assignment, type Assignor } from '@/prisma-free-state/kafkajs/group-member'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { Listeners } from '@/prisma-free-state/listeners'
import type { StoreOptions } from '@/prisma-free-state/options'
import { stickyAssignor } from './assignor'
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

/** This process is a member of a consumer group that consumes nothing, and leads the partitions that it is assigned. */
export class GroupLeadership implements Leadership {
  private readonly listeners: Listeners<[]>
  private readonly stopping = new AbortController()
  private readonly running: Promise<void>
  private session: Session | undefined
  private member: GroupMember | undefined
  private memberId: string | undefined
  private held: Assignment = {}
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
    private readonly assignor?: Assignor,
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
    const { session, member, joined } = this
    this.stopping.abort()
    this.announce()
    if (joined) await session?.run(() => member!.leave(), LEAVE_MS).catch(() => {})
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
      await session.run(() => this.takePart(session, silence)).catch((error: unknown) => session.close(error))
      clearTimeout(silence)
      this.joined = false
      this.announce()
      if (this.stopping.signal.aborted) return
      const level = ++this.failures === WARN_AT_FAILURE ? 'warn' : 'debug'
      const fields = { groupId: this.groupId, reason: reasonOf(session.failure) }
      this.options.log[level](
        fields,
        `Cannot take part in the ${this.assignor ? 'group' : 'leader election'}; retrying`,
      )
      await backOff(this.failures, this.stopping.signal)
    }
  }

  /** Ends only by throwing. */
  private async takePart(session: Session, silence: NodeJS.Timeout): Promise<never> {
    let heardAt = performance.now()
    const confirm = (sentAfter: number, assignment?: Assignment): void => {
      // The lease may have lapsed before its timer could fire. Whoever saw that waits to hear of the renewal.
      this.announce()
      if (assignment) [this.held, this.joined] = [assignment, true]
      heardAt = performance.now()
      this.confirmedAt = sentAfter
      this.failures = 0
      silence.refresh()
      this.announce()
    }
    const member = (this.member = new GroupMember(session, {
      groupId: this.groupId,
      topics: this.topics,
      assignor: this.assignor ?? stickyAssignor(() => ({ held: Object.keys(this.held), ageMs: this.ageMs })),
      sessionMs: SESSION_MS,
      rebalanceMs: REBALANCE_MS,
      onJoin: (memberId, assignment, tookMs) => {
        this.memberId = memberId
        confirm(performance.now() - tookMs, assignment)
      },
      // A frozen process reads an old answer on waking, so a heartbeat vouches only for the time of the answer before it.
      onHeartbeat: () => confirm(heardAt),
    }))
    if (this.memberId) await member.remove(this.memberId)
    this.memberId = undefined
    await member.join()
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
