/** The part of the store's contract that concerns any topic, whoever writes it. */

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
export interface TopicCensus {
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

export type TopicInspection = Scan & TopicCensus
