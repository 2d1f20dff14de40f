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

/**
 * An offset reader tells where consumer groups stand in their topics. It joins no group and moves no offset. It keeps
 * its connections, since it is asked every few seconds, and rejects with `unavailable` if Kafka does not answer.
 */
export interface OffsetReader {
  topics(): Promise<string[]>
  /** Answers in the order asked, with one request for each group that exists and two for each broker. */
  read(queries: GroupQuery[]): Promise<GroupPositions[]>
  /** Every partition of those topics that exist, and that the client may describe. */
  ranges(topics: string[]): Promise<PartitionRange[]>
  stop(): Promise<void>
}

export interface OffsetReaderFactory {
  offsetReader(): OffsetReader
}
