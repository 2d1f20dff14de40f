import type { ConnectionOptions } from 'node:tls'
import type { NewTopic, Scan, ScanOptions, TopicDescription, TopicInspection } from './admin/types'

export type * from './admin/types'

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

/** A committed record of a relay's input. */
export interface Arrival {
  partition: number
  offset: number
  key: Buffer | null
  value: Buffer | null
}

/** What is written for an arrival. It has the arrival's timestamp and, unless it is `bare`, its key and headers. */
export interface Departure {
  topic: string
  value: Buffer | null
  /** They follow the arrival's own. */
  headers?: [name: string, value: string][]
  bare?: boolean
  /** The name that it is counted under. */
  outcome: string
}

export interface RelayOptions {
  groupId: string
  input: string
  /** The topics that departures may name. Input partition P goes to their partition P, modulo their count. */
  outputs: string[]
  /** Awaited before each run of calls to `route`, which follow it without a pause. A rejection means "try again". */
  prepare(): Promise<void>
  /** May see an arrival again after an error. `fits` tells whether a departure is within its topic's size limit. */
  route(arrival: Arrival, fits: (departure: Departure) => boolean): Departure
  /** How many departures of each outcome a transaction held. Not called for a commit whose answer was lost. */
  committed(outcomes: Map<string, number>): void
}

/** Writes one record for each of the input's, exactly once and in order. The processes of a group share the work. */
export interface Relay {
  /** The partitions that this process is assigned, once their committed offset is known. */
  positions(): { partition: number; committed: number; end: number }[]
  /** How often a partition's work ended in an error, and began again from its committed offset. */
  readonly restarts: number
  /** Lets transactions under way finish, for up to 3 s, and leaves the group. */
  stop(): Promise<void>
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

/** Where consumer groups stand. It only reads, keeps its connections, and rejects with `unavailable`. */
export interface GroupGauge {
  topics(): Promise<string[]>
  /** Answers in the order asked, with one request for each group that exists and two for each broker. */
  read(queries: GroupQuery[]): Promise<GroupPositions[]>
  stop(): Promise<void>
}

/** Works on any topic. Each call has its own connections, and rejects with `unavailable` if Kafka does not answer. */
export interface TopicAdmin {
  /** Undefined if there is no such topic. It never creates one. */
  describeTopic(topic: string): Promise<TopicDescription | undefined>
  /** Resolves once every partition has a leader: to false if the topic existed, and was left as it is. */
  createTopic(topic: string, wanted: NewTopic): Promise<boolean>
  /** Changes nothing. Names the settings that the broker does not support; rejects a bad value with `invalid-config`. */
  unsupportedConfigs(topic: string, configs: Record<string, string>): Promise<string[]>
  /** Makes these settings together, and keeps all others. Brokers may report them a moment later. */
  configureTopic(topic: string, configs: Record<string, string>): Promise<void>
  /**
   * Hands over the committed records once, up to the end or to a transaction that stays open. Rejects with `no-topic`,
   * or with what the handler throws.
   */
  scanTopic(topic: string, handler: LogHandler, options?: ScanOptions): Promise<Scan>
  /** A scan that counts. Its memory grows with the number of keys alone. */
  inspectTopic(topic: string, options?: ScanOptions): Promise<TopicInspection>
}

export interface ClusterFacts {
  id: string
  brokers: number
}

/** `offset` is the last stable offset, and `end` the high watermark. */
export interface OpenTransaction {
  partition: number
  offset: number
  end: number
}

export interface Rehearsal {
  /** Whoever else holds it is fenced, so it must be no writer's. */
  transactionalId: string
  /** A writer's id, which is only looked up. */
  onBehalfOf: string
  /** Written, and aborted. Without one, only the producer is started. */
  message?: Message
}

export type RehearsalOutcome =
  | { kind: 'done' }
  | { kind: 'denied'; transactionalId: string }
  /** Other rehearsals took the id, again and again. */
  | { kind: 'fenced' }
  | { kind: 'failed'; reason: string }

/** For a diagnosis. None commits a record. */
export interface Probes {
  describeCluster(): Promise<ClusterFacts>
  /** The transactions that stay open for all of `watchMs`, which is a few seconds. With none open it answers at once. */
  stuckTransactions(topic: string, watchMs: number): Promise<OpenTransaction[]>
  /** Resolves within 8 s. */
  rehearseTransaction(rehearsal: Rehearsal): Promise<RehearsalOutcome>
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
  producer(): Producer
  groupGauge(): GroupGauge
  leadership(options: { groupId: string; topics: string[] }): Leadership
  /** Stops everything that this store made. */
  close(): Promise<void>
}
