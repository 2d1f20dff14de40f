import { setImmediate as nextTurn } from 'node:timers/promises'
import { backOff } from '@/prisma-free-state/backoff'
import { isKafkaError, reasonOf } from '@/prisma-free-state/errors'
import type { Fetched } from '@/prisma-free-state/kafkajs/fetch'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicLink, type Leader, type Offsets } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { decodeBatches, positionAfter } from '@/prisma-free-state/kafkajs/decode-batches'
import { Conditions } from '@/prisma-free-state/conditions'
import { Progress } from './progress'
import type { RawRecord } from '@/prisma-free-state/kafkajs/raw-record'

const REBUILD_AFTER_MS = 60_000
/** A leader election or a topic that is being created costs a few tries, and deserves no warning. */
const WARN_AT_FAILURE = 8

export interface Sink {
  /** The log is about to be read from its start. */
  reset(): void
  records(records: RawRecord[]): void
  /** Everything since `reset` adds up to the whole log. */
  replayed(): void
}

/** Asks for what follows these answers, so that the broker sends it while they are decoded. */
function fetchAhead(link: TopicLink, leader: Leader, positions: Offsets, answers: Fetched[]): Promise<Fetched[]> {
  const next = new Map(positions)
  for (const each of answers) next.set(each.partition, positionAfter(each, next.get(each.partition) ?? 0))
  const ahead = link.fetch(leader, next)
  // The loop may end before it awaits this.
  ahead.catch(() => {})
  return ahead
}

/** Feeds a topic's committed records to a sink until stopped, through any outage, with no consumer group. */
export class FetchLoop {
  readonly conditions = new Conditions()
  /** Undefined while Kafka is out of reach. */
  link: TopicLink | undefined
  progress: Progress | undefined
  lastContact = 0
  /** Why the last connection ended, unless one has worked since. */
  failure: unknown
  private failures = 0
  private session: Session | undefined
  private readonly stopping = new AbortController()
  private readonly running: Promise<void>

  constructor(
    private readonly options: StoreOptions,
    private readonly topic: string,
    private readonly sink: Sink,
  ) {
    this.running = this.run()
  }

  get stopped(): boolean {
    return this.stopping.signal.aborted
  }

  async stop(): Promise<void> {
    this.stopping.abort()
    this.session?.close()
    await this.running
    this.conditions.changed()
  }

  /** The high watermarks as of now. A failure also ends the link, so that the loop opens another. */
  async takeEnds(link: TopicLink, progress: Progress): Promise<Offsets> {
    const before = new Map(progress.positions)
    try {
      const ends = await link.ends()
      for (const [partition, end] of ends) {
        progress.noteEnd(partition, end)
        if (end < (before.get(partition) ?? 0)) progress.broken = true
      }
      if (progress.broken) throw new Error('the log no longer continues where it was left')
      return ends
    } catch (error) {
      link.session.close(error)
      throw error
    }
  }

  private async run(): Promise<void> {
    while (!this.stopped) {
      const session = (this.session = new Session(this.options))
      await this.read(session).catch((error: unknown) => session.close(error))
      this.link = undefined
      this.failure = session.failure
      this.conditions.changed()
      if (this.stopped) return
      const level = ++this.failures === WARN_AT_FAILURE ? 'warn' : 'debug'
      this.options.log[level]({ topic: this.topic, reason: reasonOf(this.failure) }, 'Cannot read the topic; retrying')
      await backOff(this.failures, this.stopping.signal)
    }
  }

  /** Ends only by throwing. */
  private async read(session: Session): Promise<void> {
    const link = await TopicLink.open(session, this.topic)
    const starts = await link.starts()
    const progress = this.resume(link)
    for (const [partition, start] of starts) if (!progress.positions.has(partition)) progress.moveTo(partition, start)
    this.link = link
    this.conditions.changed()
    await Promise.all([this.completeReplay(link, progress), ...link.leaders.map((at) => this.poll(link, at, progress))])
  }

  private resume({ identity }: TopicLink): Progress {
    const last = this.progress
    if (last && !last.broken && last.topicId === identity.id && !this.isStale(last)) return last
    if (last) this.options.log.info({ topic: this.topic }, 'Reading the topic anew')
    this.sink.reset()
    return (this.progress = new Progress(identity.id))
  }

  /** Tombstones and transaction markers expire, so after a long silence the rest of the log may not tell everything. */
  private isStale({ confirmedAt }: Progress): boolean {
    return Date.now() - confirmedAt > (this.options.rebuildAfterMs ?? REBUILD_AFTER_MS)
  }

  private async completeReplay(link: TopicLink, progress: Progress): Promise<void> {
    if (progress.replayed) return
    // Twice: a key that was overwritten and compacted during the first stretch has its only record beyond that end.
    for (let stretch = 0; stretch < 2; stretch++) {
      const ends = await this.takeEnds(link, progress)
      await this.conditions.until(() => link.session.failure ?? progress.reached(ends))
    }
    if (link.session.failure) return
    this.lastContact = Date.now()
    this.sink.replayed()
    progress.replayed = true
    this.conditions.changed()
  }

  private async poll(link: TopicLink, leader: Leader, progress: Progress): Promise<void> {
    let ahead: Promise<Fetched[]> | undefined
    for (;;) {
      const answers = await (ahead ?? link.fetch(leader, progress.positions)).catch((error: unknown) => {
        if (isKafkaError(error, 'OFFSET_OUT_OF_RANGE')) progress.broken = true
        throw error
      })
      ahead = progress.replayed ? undefined : fetchAhead(link, leader, progress.positions, answers)
      // The request has to leave before decoding takes the thread.
      if (ahead) await nextTurn()
      if (link.session.failure) throw link.session.failure
      if (this.isStale(progress)) throw new Error('the reader was cut off for too long')
      this.lastContact = progress.confirmedAt = Date.now()
      for (const fetched of answers) {
        const from = progress.positions.get(fetched.partition) ?? 0
        const { records, position, cleanedTo } = decodeBatches(fetched, from)
        if (cleanedTo > 0) progress.cleanedTo.set(fetched.partition, cleanedTo)
        if (records.length > 0) this.sink.records(records)
        progress.moveTo(fetched.partition, position)
        progress.noteEnd(fetched.partition, fetched.highWatermark)
      }
      if (progress.becameStuck(Date.now())) {
        this.options.log.warn({ topic: this.topic, unread: progress.lag }, 'An open transaction blocks the topic')
        this.options.blocked?.(this.topic)
      }
      if (progress.replayed) this.recovered()
      this.conditions.changed()
    }
  }

  private recovered(): void {
    if (this.failures >= WARN_AT_FAILURE) this.options.log.info({ topic: this.topic }, 'Reading the topic again')
    this.failures = 0
    this.failure = undefined
  }
}
