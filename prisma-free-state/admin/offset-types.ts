/** By topic, then by partition. */
export type TopicOffsets = Map<string, Map<number, number>>

/** A group's commits, or why there are none to tell. A group that does not exist has an empty map. */
export type GroupCommits = TopicOffsets | 'denied' | 'unknown'

export interface TopicState {
  topic: string
  /** Kafka denies a topic whether it exists or not. */
  state: 'present' | 'missing' | 'denied' | 'unknown'
  /** Differs once the topic has been deleted and made again. Null before Kafka 2.8. */
  id: string | null
  partitions: Omit<PartitionRange, 'topic'>[]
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
  /** By group. It takes one request, and two for each broker. Brokers before Kafka 3.0 need one more for each group. */
  commits(groups: string[]): Promise<Map<string, GroupCommits>>
  /** By topic. It takes one request, and two for each broker. */
  describe(topics: string[]): Promise<Map<string, TopicState>>
  /** The highest timestamp in each topic that has one, from Kafka 3.0. It takes one request, and one for each broker. */
  maxTimestamps(topics: string[]): Promise<Map<string, number>>
  /** Every partition of those topics that exist, and that the client may describe. */
  ranges(topics: string[]): Promise<PartitionRange[]>
  stop(): Promise<void>
}

export interface OffsetReaderFactory {
  offsetReader(): OffsetReader
}
