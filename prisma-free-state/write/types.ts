import type { Message } from '@/prisma-free-state/records'
import type { Table } from '@/prisma-free-state/table/types'

/** One conditional write. */
export interface Write {
  /** Writes that share a lock never share a transaction. */
  locks: string[]
  /**
   * Runs while the fence is held and the guarded tables are at their end, and again before the commit if they have
   * changed. It throws if the write's condition no longer holds: that rejects this write alone, and commits none of it.
   */
  check(): void
  /** Committed together or not at all. With none, the write only takes the fence and reads to the end. */
  messages: Message[]
}

/**
 * A writer commits a write only if its check passes against everything that was committed before it, by any process.
 * So of several racing writes exactly one wins. A loser never reaches the log as a committed record, because compaction
 * keeps a key's last record, and would keep the loser's over the winner's.
 */
export interface Writer {
  /**
   * Resolves once the write is committed and the guarded tables have read it back. A commit whose answer was lost is
   * recognised in the log, even if the key was overwritten since, and is not made twice. Rejects with `check`'s error,
   * or within 12 s with `unavailable`, which means "outcome unknown", or with `too-large` if a topic refuses the size.
   */
  write(write: Write): Promise<void>
  stop(): Promise<void>
}

export interface WriterOptions {
  /** Shared by all processes. Null selects plain idempotent writes, which are safe for exactly one process. */
  transactionalId: string | null
  /** The tables that conditions are checked against. A write's messages include one for at least one of them. */
  guards: Table<unknown>[]
}

/**
 * A producer writes without a condition or a transaction, and waits for all in-sync replicas. Calls that are made
 * together share a request, and keep their order. A record may be stored twice if Kafka stays away for some seconds.
 */
export interface Producer {
  /** Rejects with `check`'s error, or within 12 s with `unavailable`. Either way the outcome is unknown. */
  send(messages: Message[]): Promise<void>
  /** Rejects the calls that are waiting, and closes the connections, so that nothing is sent afterwards. */
  stop(): Promise<void>
}

export interface ProducerOptions {
  /** Runs before every request, retries included, and throws to forbid it. A leader checks here that it still leads. */
  check?(): void
}

/** A record for any topic, byte for byte. */
export interface NewRecord {
  /** With -1 the record has none. */
  timestamp: number
  key: Buffer | null
  value: Buffer | null
  headers: { name: string; value: string | Buffer | null }[]
}

export interface RecordAppender {
  /** Stores the records in this order, each at most once. After a rejection, any number of the first ones are stored. */
  appendRecords(to: { topic: string; partition: number }, records: NewRecord[]): Promise<void>
}

export interface WriterFactory {
  writer(options: WriterOptions): Writer
  producer(options?: ProducerOptions): Producer
  /**
   * Fences the id, and aborts what it has open in these topics, even if its coordinator takes that for decided.
   * Rejects with `unavailable`.
   */
  abortHangingTransaction(transactionalId: string, topics: string[]): Promise<void>
}
