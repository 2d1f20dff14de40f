import type { ConnectionOptions } from 'node:tls'
import type { Probes, TopicAdmin } from './admin/types'
import type { Relay, RelayOptions } from './relay/types'

export type * from './admin/types'
export type * from './relay/types'

/** The store's contract. Values are bytes: what they mean is the caller's business. */

export interface StoreLog {
  debug(fields: object, message: string): void
  info(fields: object, message: string): void
  warn(fields: object, message: string): void
}

export type Sasl =
  | { mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512'; username: string; password: string }
  /** `token` is called whenever a connection signs in. The message of its error is logged. */
  | { mechanism: 'oauthbearer'; token(): Promise<string>; extensions?: Record<string, string> }

export interface StoreOptions {
  brokers: string[]
  /** Turns TLS on. It is called for each new connection. */
  tls?: () => ConnectionOptions
  sasl?: Sasl
  clientId: string
  log: StoreLog
  /** A reader that Kafka has not answered for this long may have missed a tombstone, and rebuilds. Default: 60 s. */
  rebuildAfterMs?: number
  /** Set by the store, for its readers. See `Store.onBlocked`. */
  blocked?(topic: string): void
}

/** A committed record. Its buffers may be slices of a large fetch: copy what you keep. */
export interface LogRecord {
  partition: number
  offset: number
  timestamp: number
  key: string | null
  /** Null is a tombstone. An empty buffer is not. */
  value: Buffer | null
  headers: Record<string, Buffer | null>
}

export interface Message {
  topic: string
  key: string
  value: string | Buffer | null
  headers?: Record<string, string | Buffer>
  /** In epoch milliseconds. Default: the time of sending. */
  timestamp?: number
}

/** State is compacted and kept for ever; events are kept for a window. Every topic has one partition. */
export type TopicSpec =
  { name: string; holds: 'state'; segmentMs?: number } | { name: string; holds: 'events'; retentionMs: number }

export interface ReadOptions {
  /** Rejects with `unavailable` after this long. A timeout means "unknown", never "complete". */
  timeoutMs?: number
}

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

/** A topic as a map. A rebuild fills a fresh map and swaps it in whole, so a half-replayed state is never visible. */
export interface Table<Row> extends Reader {
  get(key: string): Row | undefined
  entries(): IterableIterator<[string, Row]>
  readonly size: number
  /** Calls back after rows changed: with their keys, or with `'all'` after a replay or a rebuild. */
  subscribe(listener: (keys: ReadonlySet<string> | 'all') => void): () => void
}

/**
 * A table for a large topic of any number of partitions. Records are decoded as they come, so a replay keeps no fetch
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

/** Receives every committed record of a topic, in order. `reset` comes first whenever the log is read anew. */
export interface LogHandler {
  reset(): void
  record(record: LogRecord): void
}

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

/** Unconditional, idempotent, `acks=all` writes. Calls made together share a request, and keep their order. */
export interface Producer {
  /** Rejects within 12 s with `unavailable`. */
  send(messages: Message[]): Promise<void>
  stop(): Promise<void>
}

/** One leader per topic, among the processes of a group. A joining process does not take a lead from another. */
export interface Leadership {
  /** True only while this process is assigned the topic and its last group heartbeat is recent. */
  leads(topic: string): boolean
  /** Calls back when `leads` may have changed. */
  subscribe(listener: () => void): () => void
  /** Leaves the group, so that a standby takes over at once. */
  stop(): Promise<void>
}

export interface GroupQuery {
  group: string
  /** Without them, the topics that the group has commits for. */
  topics?: string[]
}

export interface GroupPositions {
  /** Every partition of the topics that exist. `end` is the high watermark, or null if its leader gave none. */
  partitions: { topic: string; partition: number; committed: number | null; end: number | null }[]
  /** Why partitions may be missing. A group that Kafka hides from this client looks like one without commits. */
  problem?: string
}

/** `start` is the log start offset, and `end` the high watermark. Either is null if the leader gave none. */
export interface PartitionRange {
  topic: string
  partition: number
  start: number | null
  end: number | null
}

/** Where consumer groups stand. It only reads, keeps its connections, and rejects with `unavailable`. */
export interface GroupGauge {
  topics(): Promise<string[]>
  /** Answers in the order asked, with one request for each group that exists and two for each broker. */
  read(queries: GroupQuery[]): Promise<GroupPositions[]>
  /** Every partition of those topics that exist, and that the client may describe. */
  ranges(topics: string[]): Promise<PartitionRange[]>
  stop(): Promise<void>
}

export interface Store extends TopicAdmin, Probes {
  /**
   * Creates the topics that are missing. Rejects with `unsafe-topic`, naming the setting and the cure, if an existing
   * state topic could lose data, and with `unavailable` if Kafka does not answer.
   */
  ensureTopics(topics: TopicSpec[]): Promise<void>
  listTopics(): Promise<string[]>
  /** Starts replaying at once, follows from then on, and recovers by itself from any outage. */
  table<Row>(topic: string, decode: Decode<Row>): Table<Row>
  lookup<Row>(topic: string, decode: Decode<Row>): Lookup<Row>
  relay(options: RelayOptions): Relay
  follow(topic: string, handler: LogHandler): Reader
  writer(options: WriterOptions): Writer
  /**
   * Takes the fence, and aborts what that id has open in these topics, even if its coordinator takes it for decided.
   * Rejects with `unavailable`.
   */
  abortForgotten(transactionalId: string, topics: string[]): Promise<void>
  /** Calls back every 30 s for each reader of this store that an open transaction holds back. */
  onBlocked(listener: (topic: string) => void): () => void
  producer(): Producer
  groupGauge(): GroupGauge
  leadership(options: { groupId: string; topics: string[] }): Leadership
  /** Stops everything that this store made. */
  close(): Promise<void>
}
