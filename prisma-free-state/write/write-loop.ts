import { backOff } from '@/prisma-free-state/backoff'
import { StoreError, unavailable } from '@/prisma-free-state/errors'
import { isKafkaError, reasonOf } from '@/prisma-free-state/kafkajs/errors'
import type { BatchOffset } from '@/prisma-free-state/kafkajs/producer-session'
import type { StoreLog } from '@/prisma-free-state/options'
import type { WaitOptions } from '@/prisma-free-state/table/reader'
import type { Commit, MessageProducer } from './commit'
import { CommitTracker, type Guard } from './commit-tracker'
import { WriteQueue, type QueuedWrite } from './queue'
import type { Write, Writer } from './types'

const STALL_MS = 250
const READ_MS = 5000
/** Losing the fence to another process a few times in a row is routine. */
const WARN_AT_FAILURE = 10

export interface WriteLoopParts {
  newProducer(): MessageProducer
  guards: Guard[]
  commit: Commit
  log: StoreLog
}

/**
 * The write loop serves a queue of writes, one batch at a time. It takes the fence, reads the guards to their end, runs
 * the checks, commits, and reads the records back. After any error it starts over on a new producer, and first finds out
 * what the last try stored, so that no write is made twice, or refused because it collides with itself.
 */
export class WriteLoop implements Writer {
  private readonly queue = new WriteQueue((expired) => {
    if (this.sending.includes(expired)) this.closeProducer()
  })
  private readonly tracker: CommitTracker
  private readonly stopping = new AbortController()
  private producer: MessageProducer | undefined
  private sending: QueuedWrite[] = []
  private draining = false

  constructor(private readonly parts: WriteLoopParts) {
    this.tracker = new CommitTracker(parts.guards)
  }

  async write(write: Write): Promise<void> {
    this.stopping.signal.throwIfAborted()
    const answer = this.queue.add(write)
    if (!this.draining) void this.drain()
    return answer
  }

  async stop(): Promise<void> {
    this.stopping.abort(unavailable('The writer is stopped'))
    for (const queued of this.queue.waiting) queued.reject(this.stopping.signal.reason)
    this.closeProducer()
    this.tracker.stop()
  }

  private async drain(): Promise<void> {
    this.draining = true
    for (let failures = 0; this.queue.waiting.size > 0;) {
      try {
        // The wait grows with the failures, or a slow network would look like an open transaction for ever.
        await this.attempt({ timeoutMs: READ_MS, stallMs: STALL_MS * Math.max(1, failures - 2) })
        failures = 0
        this.queue.failure = undefined
      } catch (error) {
        this.closeProducer()
        this.queue.failure = error
        const level = ++failures === WARN_AT_FAILURE ? 'warn' : 'debug'
        this.parts.log[level]({ reason: reasonOf(error), failures }, 'Cannot write to Kafka; retrying')
        await backOff(failures, this.stopping.signal)
      }
    }
    this.draining = false
  }

  private async attempt(wait: WaitOptions): Promise<void> {
    const producer = (this.producer ??= this.parts.newProducer())
    await producer.start()
    // A kept producer may have been fenced unawares. Then its send fails, so a check that passes below does no harm.
    await Promise.all(this.parts.guards.map((guard) => guard.readToEnd(wait)))
    await this.resolvePendingCommits(wait)

    const batch = this.queue.nextBatch()
    await this.tracker.readPast(await this.store(batch, producer, wait), wait)
    for (const queued of batch) if (queued.unsent.length === 0) queued.resolve()
  }

  /** With the fence held, whatever an earlier try left has been decided. Call it with the guards at their end. */
  private async resolvePendingCommits(wait: WaitOptions): Promise<void> {
    // That end may be an old one, from a broker that has lost its partition unawares.
    for (const commit of new Set([...this.queue.waiting].map(({ inDoubt }) => inDoubt?.commit))) {
      if (commit && !commit.rebuilt && commit.unseen.length > 0) await this.tracker.readPast(commit.offsets, wait)
    }
    for (const queued of this.queue.waiting) {
      const outcome = queued.inDoubt && this.tracker.outcomeOf(queued.inDoubt.commit)
      if (outcome === 'committed') markStored(queued)
      queued.inDoubt = undefined
      if (outcome === 'unknown') queued.reject(unavailable('Kafka does not show whether the write was stored'))
      else if (queued.unsent.length === 0 && queued.write.messages.length > 0) queued.resolve()
    }
    this.tracker.clear()
  }

  private async store(batch: QueuedWrite[], producer: MessageProducer, wait: WaitOptions): Promise<BatchOffset[]> {
    const offsets: BatchOffset[] = []
    try {
      for (;;) {
        this.sending = batch.filter((queued) => queued.unsent.length > 0 && this.queue.waiting.has(queued))
        if (this.sending.length === 0) return offsets
        offsets.push(...(await this.parts.commit(this.sending, { producer, tracker: this.tracker, wait })))
        this.sending.forEach(markStored)
        this.tracker.clear()
      }
    } catch (error) {
      if (isKafkaError(error, 'MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE')) {
        // The other topics have taken their part, and their readers would wait until the transaction timed out.
        await producer.end('abort').catch(() => {})
        refuseForSize(this.sending, error)
      }
      throw error
    } finally {
      this.sending = []
    }
  }

  private closeProducer(): void {
    this.producer?.close()
    this.producer = undefined
  }
}

function markStored(queued: QueuedWrite): void {
  queued.unsent = queued.unsent.slice(queued.inDoubt!.count)
  queued.inDoubt = undefined
}

/** Writes that were too large together get a try each; one that is too large by itself never fits. */
function refuseForSize(writes: QueuedWrite[], cause: unknown): void {
  for (const queued of writes) {
    queued.alone = true
    if (writes.length > 1) continue
    const message = `Kafka refused a write of ${queued.bytes} bytes: it is over the topic's max.message.bytes`
    queued.reject(new StoreError('too-large', message, { cause }))
  }
}
