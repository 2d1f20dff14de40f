import pTimeout from 'p-timeout'
import { unavailable } from '@/prisma-free-state/errors'
import type { Offsets } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { FetchLoop, type FetchListener } from './fetch-loop'
import type { Reader, ReadOptions } from './types'

const READ_MS = 10_000
const STALL_CHECKS = 5

export interface WaitOptions extends ReadOptions {
  /** Gives up early if the reader is connected and behind, yet has not moved for this long. */
  stallMs?: number
}

/** Runs a fetch loop, and lets callers wait, with a deadline, until it has come far enough. */
export class TopicReader implements Reader {
  ready = false
  private readonly loop: FetchLoop

  constructor(
    options: StoreOptions,
    readonly topic: string,
    listener: FetchListener,
  ) {
    this.loop = new FetchLoop(options, topic, {
      reset: () => listener.reset(),
      records: (records) => listener.records(records),
      replayed: () => {
        listener.replayed()
        this.ready = true
        this.announceReplay()
      },
    })
  }

  get lag(): number {
    return this.loop.progress?.lag ?? 0
  }

  get lastContact(): number {
    return this.loop.lastContact
  }

  /** Whether a replayed reading is following the log over a working connection. */
  get following(): boolean {
    const { client, progress, failure } = this.loop
    return Boolean(client && !client.session.failure && progress?.replayed && !failure)
  }

  /** Stays pending if the reader is stopped first: it never became ready, and that is nobody's error. */
  whenReady(): Promise<void> {
    return this.loop.conditions.until(() => this.ready)
  }

  readToEnd(options: WaitOptions = {}): Promise<void> {
    const { loop } = this
    return this.within(options, async (until) => {
      for (;;) {
        await until(() => loop.client && !loop.client.session.failure && loop.progress?.replayed)
        const { client, progress } = loop
        if (!client || !progress?.replayed) continue
        const ends = await loop.takeEnds(client, progress).catch(() => undefined)
        if (!ends) continue
        await until(() => loop.progress !== progress || progress.reached(ends))
        if (loop.progress === progress) return
      }
    })
  }

  /** Resolves once the positions are at these offsets or beyond, without asking the broker for its end. */
  readTo(offsets: Offsets, options: WaitOptions): Promise<void> {
    return this.within(options, (until) =>
      until(() => this.loop.progress?.replayed && this.loop.progress.reached(offsets)),
    )
  }

  /** Whether the cleaner may have removed the record at this offset before it was read. */
  mayHaveMissed(partition: number, offset: number): boolean {
    return offset < (this.loop.progress?.cleanedTo.get(partition) ?? 0)
  }

  stop(): Promise<void> {
    return this.loop.stop()
  }

  /** Called after each replay, when `ready` is true. */
  protected announceReplay(): void {}

  private async within(
    { timeoutMs = READ_MS, stallMs }: WaitOptions,
    wait: (until: (condition: () => unknown) => Promise<void>) => Promise<void>,
  ): Promise<void> {
    const { loop, topic } = this
    const giveUp = new AbortController()
    const fallback = (): never => {
      giveUp.abort(unavailable(`Kafka did not let ${topic} be read to its end in ${timeoutMs} ms`, loop.failure))
      throw giveUp.signal.reason
    }
    const watch = stallMs === undefined ? undefined : this.watchForStall(stallMs, giveUp)
    const until = (condition: () => unknown): Promise<void> =>
      loop.conditions.until(() => {
        if (loop.stopped) throw unavailable(`The reader of ${topic} is stopped`)
        return condition()
      }, giveUp.signal)
    try {
      await pTimeout(wait(until), { milliseconds: Math.max(timeoutMs, 1), signal: giveUp.signal, fallback })
    } finally {
      clearInterval(watch)
    }
  }

  /** It counts checks and not time, because a process that was too busy to read its sockets has seen no stall. */
  private watchForStall(stallMs: number, giveUp: AbortController): NodeJS.Timeout {
    let checks = 0
    let moves = this.loop.progress?.moves
    return setInterval(() => {
      const { client, progress } = this.loop
      checks = client && progress?.lag && progress.moves === moves ? checks + 1 : 0
      moves = progress?.moves
      if (checks === STALL_CHECKS) giveUp.abort(unavailable(`An open transaction blocks ${this.topic}`))
    }, stallMs / STALL_CHECKS)
  }
}
