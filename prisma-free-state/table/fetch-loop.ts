import { setImmediate as nextTurn } from 'node:timers/promises'
import { backOff } from '@/prisma-free-state/backoff'
import { Conditions } from '@/prisma-free-state/conditions'
import { decodeBatches, positionAfter } from '@/prisma-free-state/kafkajs/decode-batches'
import { isKafkaError, reasonOf } from '@/prisma-free-state/kafkajs/errors'
import type { Fetched } from '@/prisma-free-state/kafkajs/fetch'
import type { RawRecord } from '@/prisma-free-state/kafkajs/raw-record'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicClient, type Offsets, type PartitionLeader } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { Progress } from './progress'

const REBUILD_AFTER_MS = 60_000
/** A leader election or a topic that is being created costs a few tries, and deserves no warning. */
const WARN_AT_FAILURE = 8

export interface FetchListener {
  /** The log is about to be read from its start. */
  reset(): void
  records(records: RawRecord[]): void
  /** Everything since `reset` adds up to the whole log. */
  replayed(): void
}

/** Has the broker send the next part of a replay while this one is decoded, which saves a tenth of its time. */
function fetchAhead(
  client: TopicClient,
  leader: PartitionLeader,
  progress: Progress,
  answers: Fetched[],
): Promise<Fetched[]> | undefined {
  const after = new Map(progress.positions)
  for (const each of answers) after.set(each.partition, positionAfter(each, after.get(each.partition) ?? 0))
  if (answers.every(({ partition, highWatermark }) => after.get(partition)! >= highWatermark)) return undefined
  const fetching = client.fetch(leader, after)
  // The loop may end before it awaits this.
  fetching.catch(() => {})
  return fetching
}

/**
 * The fetch loop gives a topic's committed records to a listener, in order and once each, until it is stopped. After an
 * outage it resumes where it was. If the log may have changed behind its position, it calls `reset` and starts over,
 * because the rest of such a log would not add up to the topic's state.
 */
export class FetchLoop {
  readonly conditions = new Conditions()
  /** Undefined while Kafka is out of reach. */
  client: TopicClient | undefined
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
    private readonly listener: FetchListener,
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

  /** The high watermarks as of now. A failure also ends the client, so that the loop opens another. */
  async takeEnds(client: TopicClient, progress: Progress): Promise<Offsets> {
    const before = new Map(progress.positions)
    try {
      const ends = await client.ends()
      for (const [partition, end] of ends) {
        progress.noteEnd(partition, end)
        if (end < (before.get(partition) ?? 0)) progress.broken = true
      }
      if (progress.broken) throw new Error('the log no longer continues where it was left')
      return ends
    } catch (error) {
      client.session.close(error)
      throw error
    }
  }

  private async run(): Promise<void> {
    while (!this.stopped) {
      const session = (this.session = new Session(this.options))
      await this.read(session).catch((error: unknown) => session.close(error))
      this.client = undefined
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
    const client = await TopicClient.open(session, this.topic)
    const starts = await client.starts()
    const progress = this.resume(client)
    for (const [partition, start] of starts) if (!progress.positions.has(partition)) progress.moveTo(partition, start)
    this.client = client
    this.conditions.changed()
    await Promise.all([
      this.completeReplay(client, progress),
      ...client.leaders.map((at) => this.poll(client, at, progress)),
    ])
  }

  private resume({ identity }: TopicClient): Progress {
    const last = this.progress
    if (last && !last.broken && last.topicId === identity.id && !this.isStale(last)) return last
    if (last) this.options.log.info({ topic: this.topic }, 'Reading the topic anew')
    this.listener.reset()
    return (this.progress = new Progress(identity.id))
  }

  /** Tombstones and transaction markers expire, so after a long silence the rest of the log may not tell everything. */
  private isStale({ confirmedAt }: Progress): boolean {
    return Date.now() - confirmedAt > (this.options.rebuildAfterMs ?? REBUILD_AFTER_MS)
  }

  private async completeReplay(client: TopicClient, progress: Progress): Promise<void> {
    if (progress.replayed) return
    // A key that was overwritten and compacted during the first pass has its only record beyond that pass's end.
    for (let pass = 0; pass < 2; pass++) {
      const ends = await this.takeEnds(client, progress)
      await this.conditions.until(() => client.session.failure ?? progress.reached(ends))
    }
    if (client.session.failure) return
    this.lastContact = Date.now()
    this.listener.replayed()
    progress.replayed = true
    this.conditions.changed()
  }

  private async poll(client: TopicClient, leader: PartitionLeader, progress: Progress): Promise<void> {
    let ahead: Promise<Fetched[]> | undefined
    for (;;) {
      const answers = await (ahead ?? client.fetch(leader, progress.positions)).catch((error: unknown) => {
        if (isKafkaError(error, 'OFFSET_OUT_OF_RANGE')) progress.broken = true
        throw error
      })
      ahead = progress.replayed ? undefined : fetchAhead(client, leader, progress, answers)
      // That request leaves only once this thread is free.
      if (ahead) await nextTurn()
      if (client.session.failure) throw client.session.failure
      if (this.isStale(progress)) throw new Error('the reader was cut off for too long')
      this.lastContact = progress.confirmedAt = Date.now()
      for (const fetched of answers) {
        const from = progress.positions.get(fetched.partition) ?? 0
        const { records, position, cleanedTo } = decodeBatches(fetched, from)
        if (cleanedTo > 0) progress.cleanedTo.set(fetched.partition, cleanedTo)
        if (records.length > 0) this.listener.records(records)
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
