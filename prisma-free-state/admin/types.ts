import type { Message } from '@/prisma-free-state/records'
import type { LogHandler } from '@/prisma-free-state/table/types'

/** State is compacted and kept for ever; events are kept for a window. Every topic has one partition. */
export type TopicSpec =
  { name: string; holds: 'state'; segmentMs?: number } | { name: string; holds: 'events'; retentionMs: number }

export interface PartitionDescription {
  partition: number
  /** Broker ids. */
  replicas: number[]
  inSync: number[]
  start: number
  /** Below `highWatermark` only while a transaction is open: it is that transaction's first offset. */
  lastStable: number
  highWatermark: number
}

export interface TopicSetting {
  /** The effective value. Null if the broker hides it. */
  value: string | null
  /** Set on the topic itself, and not inherited from the broker. */
  override: boolean
  readOnly: boolean
}

export interface TopicDescription {
  topic: string
  /** One of Kafka's own, such as `__consumer_offsets`. */
  internal: boolean
  /** How many brokers are alive. */
  brokers: number
  partitions: PartitionDescription[]
  /** Every setting that the broker reports for the topic. */
  configs: Partial<Record<string, TopicSetting>>
}

/** It gets as many replicas as `ensureTopics` gives, and the broker's defaults for what `configs` leaves out. */
export interface NewTopic {
  partitions: number
  configs?: Record<string, string>
}

export interface ScanOptions {
  /** Called a few times a second while the reading lasts. Both count offsets. */
  onProgress?(read: number, total: number): void
  /** Rejects with `unavailable` when the reading has stood still for this long. Default: 15 s. */
  patienceMs?: number
}

export interface Scan {
  /** As it was just before the reading. */
  description: TopicDescription
  /** Where an open transaction ended the reading early. Nothing from `offset` on was seen, in that partition. */
  blocked: { partition: number; offset: number; unread: number }[]
}

/** `records` = `keyless` + `superseded` + `kept.values` + `kept.tombstones`. Sizes are before compression. */
export interface TopicCounts {
  /** Committed records, tombstones included. */
  records: number
  bytes: number
  /** Distinct keys, compared as bytes. */
  keys: number
  /** Keys whose last record, in some partition, has a value. */
  liveKeys: number
  /** Records that a later one with their key follows in the same partition. */
  superseded: number
  /** Records with a key and no value, superseded or not. */
  tombstones: number
  keyless: number
  /** Keys in several partitions. An example that is not text is given as `0x` and hex. */
  scattered: { keys: number; examples: { key: string; partitions: number[] }[] }
  /** Each key's last record in each partition. The tombstones stay for `delete.retention.ms`; `bytes` omits them. */
  kept: { values: number; tombstones: number; bytes: number }
}

export type TopicInspection = Scan & TopicCounts

/** What decides whether a topic can hold state. */
export interface TopicOutline {
  brokers: number
  partitions: { replicas: number; inSync: number }[]
  cleanupPolicy: string | undefined
}

/**
 * The admin works on any topic, whoever writes it. Each call has its own connections and a deadline, so one that hangs
 * holds up no other, and rejects with `unavailable` if Kafka does not answer.
 */
export interface TopicAdmin {
  /**
   * Creates the topics that are missing. Rejects with `unsafe-topic`, naming the setting and the cure, if an existing
   * state topic could lose data.
   */
  ensureTopics(topics: TopicSpec[]): Promise<void>
  listTopics(): Promise<string[]>
  /** Undefined if there is no such topic. It never creates one. */
  describeTopic(topic: string): Promise<TopicDescription | undefined>
  /** Two requests for any number of topics. A missing topic is null; one that Kafka will not describe is left out. */
  outlineTopics(topics: string[]): Promise<Map<string, TopicOutline | null>>
  /** Resolves once every partition has a leader: to false if the topic existed, and was left as it is. */
  createTopic(topic: string, wanted: NewTopic): Promise<boolean>
  deleteTopic(topic: string): Promise<void>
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

export interface TransactionProbe {
  /** Whoever else holds it is fenced, so it must be no writer's. */
  transactionalId: string
  /** A writer's id, which is only looked up. */
  onBehalfOf: string
  /** Written, and aborted. Without one, only the producer is started. */
  message?: Message
}

export type TransactionProbeResult =
  | { kind: 'done' }
  | { kind: 'denied'; transactionalId: string }
  /** Other probes took the id, again and again. */
  | { kind: 'fenced' }
  | { kind: 'failed'; reason: string }

/** Probes look at a cluster for a diagnosis. None commits a record or fences a writer, so they are safe at any time. */
export interface Probes {
  describeCluster(): Promise<ClusterFacts>
  /** The transactions that stay open for all of `watchMs`, which is a few seconds. With none open it answers at once. */
  stuckTransactions(topic: string, watchMs: number): Promise<OpenTransaction[]>
  /** Resolves within 8 s. */
  probeTransaction(probe: TransactionProbe): Promise<TransactionProbeResult>
}
