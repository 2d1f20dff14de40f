import type { LogRecord } from '@/prisma-free-state/records'

export interface ReadOptions {
  /** Rejects with `unavailable` after this long. A timeout means "unknown", never "complete". */
  timeoutMs?: number
}

/**
 * A reader replays a topic from its start and then follows it, until it is stopped. It delivers committed records only,
 * and recovers by itself from any outage. It joins no consumer group, because every process needs the whole topic.
 */
export interface Reader {
  readonly topic: string
  /** False until the first replay is complete. */
  readonly ready: boolean
  /** Resolves when the first replay is complete, however long Kafka stays away. */
  whenReady(): Promise<void>
  /** Records between the fetch position and the last known high watermark. */
  readonly lag: number
  /** When the broker last answered a fetch, in epoch milliseconds; 0 if never. */
  readonly lastContact: number
  /** Resolves once everything below the high watermark, as of this call, has been read. */
  readToEnd(options?: ReadOptions): Promise<void>
  stop(): Promise<void>
}

/**
 * Turns a key's latest record into its row. It is also called for tombstones, so that a table can remember them;
 * `undefined` removes the row. It must not throw, and during a replay it may be skipped for superseded records.
 */
export type Decode<Row> = (record: LogRecord & { key: string }) => Row | undefined

/**
 * A table holds the latest row of each key in a topic, so it is the same before and after compaction. A replay fills a
 * new map and swaps it in whole, because a caller would take a key that is missing from half a replay for a deleted one.
 */
export interface Table<Row> extends Reader {
  get(key: string): Row | undefined
  entries(): IterableIterator<[string, Row]>
  readonly size: number
  /** Calls back after rows changed: with their keys, or with `'all'` after a replay or a rebuild. */
  subscribe(listener: (keys: ReadonlySet<string> | 'all') => void): () => void
}

/**
 * A lookup is a table for a large topic of any number of partitions. Records are decoded as they come, so a replay keeps no fetch
 * alive, and a rebuild starts by dropping the rows. Of a key's last record in each partition, the one with the newest
 * timestamp counts, also if it is a tombstone; among equals, the one in the highest partition.
 */
export interface Lookup<Row> extends Reader {
  /** Throws `unavailable` during a replay or a rebuild. Call it right after `readToEnd`. */
  get(key: string): Row | undefined
  readonly size: number
  /** Keys that have records in several partitions. */
  readonly splitKeys: number
  /** False during a replay or a rebuild, and while Kafka is out of reach. */
  readonly following: boolean
}

/** A handler receives every committed record of a topic, in order. `reset` comes first whenever the log is read anew. */
export interface LogHandler {
  reset(): void
  record(record: LogRecord): void
}

export interface TableFactory {
  table<Row>(topic: string, decode: Decode<Row>): Table<Row>
  lookup<Row>(topic: string, decode: Decode<Row>): Lookup<Row>
  follow(topic: string, handler: LogHandler): Reader
  /** Calls back every 30 s for each reader of this store that an open transaction holds back. */
  onBlocked(listener: (topic: string) => void): () => void
}
