/** The offsets from `from` up to, and without, `to`. */
export interface OffsetSpan {
  topic: string
  partition: number
  from: number
  to: number
}

/** Without a partition, it stands for all those of the topic that no other range names. The log's own ends apply. */
export type RecordRange = Pick<OffsetSpan, 'topic'> & Partial<OffsetSpan>

export interface RecordQuery {
  ranges: RecordRange[]
  /** Which end of the ranges to take records from. */
  take: 'first' | 'last'
  limit: number
  /** In epoch milliseconds. Each range then starts at its first record of this time or later. */
  since?: number
  /** Keys and values are cut to this. The default is 1 MiB. */
  maxFieldBytes?: number
  /** Nothing is cut, neither keys and values nor headers. Only the size of a batch then bounds a record. */
  whole?: boolean
}

/** A committed record. Its buffers are its own. */
export interface TopicRecord {
  topic: string
  partition: number
  offset: number
  timestamp: number
  key: Buffer | null
  value: Buffer | null
  /** In their order, with repeats. Of very many, the last ones. */
  headers: { name: string; value: Buffer | null }[]
  /** The sizes in the log, which exceed the buffers' lengths if those were cut. Null has the size 0. */
  keySize: number
  valueSize: number
  /** Whether a header was cut or left out. */
  headersCut: boolean
}

export interface SkippedBatch extends OffsetSpan {
  reason: 'too-large' | 'unreadable'
}

export interface RecordPage {
  /** From the chosen end inwards: by offset within a partition, and by timestamp between partitions. */
  records: TopicRecord[]
  /**
   * For each partition, the offsets that this page accounts for, so that the next one starts at `to` or ends at `from`.
   * `start` is the log start offset, and `end` the last stable offset.
   */
  covered: (OffsetSpan & { start: number; end: number })[]
  skipped: SkippedBatch[]
  /** Topics that do not exist. */
  missing: string[]
  /** Topics that Kafka's ACLs do not let the client describe or read. */
  denied: string[]
  /** For each topic that exists, how many partitions it has. */
  partitionCounts: Map<string, number>
  /** How many partitions were left out, because one read takes only so many. */
  partitionsLeftOut: number
  /** False if the read ran out of time or bytes. What it did not reach is outside `covered`. */
  complete: boolean
}

export interface RecordBrowser {
  /**
   * Reads a page of any topics' committed records, in bounded time and memory. It joins no group and moves no offset.
   * It rejects with `unavailable` if Kafka does not answer.
   */
  readRecords(query: RecordQuery): Promise<RecordPage>
}
