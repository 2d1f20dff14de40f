import { backOff } from '@/prisma-free-state/backoff'
import { isKafkaError, reasonOf, StoreError, unavailable } from '@/prisma-free-state/errors'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { WaitOptions } from '@/prisma-free-state/table/reader'
import type { TopicTable } from '@/prisma-free-state/table/table'
import { Pen, type Placement } from '@/prisma-free-state/kafkajs/producer-session'
import { WriteQueue, type Pending } from './queue'
import type { Write, Writer } from './types'
import { Witness } from './commit-tracker'

const STALL_MS = 250
const READ_MS = 5000
/** Losing the fence to another process a few times in a row is routine. */
const WARN_AT_FAILURE = 10

export interface WriteMode {
  transactionalId: string | null
  guards: TopicTable<unknown>[]
  /** Each of a write's messages waits until the one before it is stored, whatever their topics. */
  oneByOne: boolean
}

/**
 * Takes the fence, reads to the end, checks, commits, reads back; after any error, does it again on a new producer.
 * Conflicts are settled before the commit, because compaction would keep a loser's record over the winner's.
 */
export class WriteLoop implements Writer {
  private readonly queue = new WriteQueue((expired) => {
    if (this.sending.includes(expired)) this.discardPen()
  })
  private readonly witness: Witness
  private readonly stopping = new AbortController()
  private pen: Pen | undefined
  private sending: Pending[] = []
  private draining = false

  constructor(
    private readonly options: StoreOptions,
    private readonly mode: WriteMode,
  ) {
    this.witness = new Witness(mode.guards)
  }

  async write(write: Write): Promise<void> {
    this.stopping.signal.throwIfAborted()
    const answer = this.queue.add(write)
    if (!this.draining) void this.drain()
    return answer
  }

  async stop(): Promise<void> {
    this.stopping.abort(unavailable('The writer is stopped'))
    for (const pending of this.queue.waiting) pending.reject(this.stopping.signal.reason)
    this.discardPen()
    this.witness.stop()
  }

  private async drain(): Promise<void> {
    this.draining = true
    for (let failures = 0; this.queue.waiting.size > 0;) {
      try {
        // The patience grows with the failures, or a slow network would look like an open transaction for ever.
        await this.attempt({ timeoutMs: READ_MS, stallMs: STALL_MS * Math.max(1, failures - 2) })
        failures = 0
        this.queue.failure = undefined
      } catch (error) {
        this.discardPen()
        this.queue.failure = error
        const level = ++failures === WARN_AT_FAILURE ? 'warn' : 'debug'
        this.options.log[level]({ reason: reasonOf(error), failures }, 'Cannot write to Kafka; retrying')
        await backOff(failures, this.stopping.signal)
      }
    }
    this.draining = false
  }

  private async attempt(patience: WaitOptions): Promise<void> {
    const { guards, transactionalId } = this.mode
    const pen = (this.pen ??= new Pen(this.options, transactionalId))
    await pen.begin()
    // A kept producer may have been fenced unawares. Then its send fails, so a check that passes below does no harm.
    await Promise.all(guards.map((guard) => guard.readToEnd(patience)))
    await this.settleDoubts(patience)

    const batch = this.queue.nextBatch()
    const placements = await this.commit(pen, batch, patience)
    // A batch is read whole, so passing its first offset is passing all of it.
    await this.readTo(placements, 1, patience)
    for (const pending of batch) if (pending.unsent.length === 0) pending.resolve()
  }

  private async readTo(placements: Placement[], beyond: number, patience: WaitOptions): Promise<void> {
    await Promise.all(
      this.mode.guards.map((guard) => {
        const own = placements.filter(({ topic }) => topic === guard.topic)
        return guard.readTo(new Map(own.map(({ partition, offset }) => [partition, offset + beyond])), patience)
      }),
    )
  }

  /** With the fence held, whatever an earlier try left has been decided. Call it with the guards at their end. */
  private async settleDoubts(patience: WaitOptions): Promise<void> {
    // That end may be an old one, from a broker that has lost its partition unawares.
    for (const doubt of new Set([...this.queue.waiting].map(({ inDoubt }) => inDoubt?.doubt))) {
      if (doubt && !doubt.rebuilt && doubt.unseen.length > 0) await this.readTo(doubt.placements, 1, patience)
    }
    for (const pending of this.queue.waiting) {
      const { doubt, count } = pending.inDoubt ?? {}
      pending.inDoubt = undefined
      const verdict = doubt && this.witness.verdictOn(doubt)
      if (verdict === 'committed') pending.unsent = pending.unsent.slice(count)
      if (verdict === 'unknowable') pending.reject(unavailable('Kafka does not show whether the write was stored'))
      else if (pending.unsent.length === 0 && pending.write.messages.length > 0) pending.resolve()
    }
    this.witness.clear()
  }

  private async commit(pen: Pen, batch: Pending[], patience: WaitOptions): Promise<Placement[]> {
    const placements: Placement[] = []
    try {
      for (;;) {
        this.sending = batch.filter((pending) => pending.unsent.length > 0 && this.queue.waiting.has(pending))
        if (this.sending.length === 0) return placements
        placements.push(...(await this.send(pen, this.sending, patience)))
      }
    } catch (error) {
      if (isKafkaError(error, 'MESSAGE_TOO_LARGE') || isKafkaError(error, 'RECORD_LIST_TOO_LARGE')) {
        // The other topics have taken their part, and their readers would wait until the transaction timed out.
        await pen.end('abort').catch(() => {})
        refuseForSize(this.sending, error)
      }
      throw error
    } finally {
      this.sending = []
    }
  }

  private async send(pen: Pen, writes: Pending[], patience: WaitOptions): Promise<Placement[]> {
    const { oneByOne, transactionalId } = this.mode
    const checkedAt = this.witness.sightings
    if (oneByOne) {
      for (const pending of writes) pending.inDoubt = { doubt: this.witness.expectLike(pending.unsent[0]!), count: 1 }
    }
    const placements = await pen.send(writes.flatMap(({ unsent }) => (oneByOne ? unsent.slice(0, 1) : unsent)))
    if (transactionalId !== null) {
      // A broker that has lost its partition unawares reports an old end. Where the records landed is the true one.
      await this.readTo(placements, 0, patience)
      // A check that fails here fails the try: the next fence aborts it, and the check then rejects its own write.
      if (this.witness.sightings !== checkedAt) for (const { write } of writes) write.check()
      const doubt = this.witness.expectAt(placements)
      for (const pending of writes) pending.inDoubt = { doubt, count: pending.unsent.length }
      await pen.end('commit')
      // A commit whose marker Kafka loses can still be aborted, and a reader passes aborted records too.
      await this.readTo(placements, 1, patience)
      if (this.witness.verdictOn(doubt) !== 'committed')
        throw unavailable('A commit that Kafka confirmed is not in the log')
    }
    for (const pending of writes) {
      pending.unsent = oneByOne ? pending.unsent.slice(1) : []
      pending.inDoubt = undefined
    }
    this.witness.clear()
    return placements
  }

  private discardPen(): void {
    this.pen?.close()
    this.pen = undefined
  }
}

/** Writes that were too large together get a try each; one that is too large by itself never fits. */
function refuseForSize(writes: Pending[], cause: unknown): void {
  for (const pending of writes) {
    pending.alone = true
    if (writes.length > 1) continue
    const message = `Kafka refused a write of ${pending.bytes} bytes: it is over the topic's max.message.bytes`
    pending.reject(new StoreError('too-large', message, { cause }))
  }
}
