/** A committed record of a relay's input. */
export interface InputRecord {
  partition: number
  offset: number
  key: Buffer | null
  value: Buffer | null
}

/** What is written for an input record. It has the input's timestamp and, unless it is `bare`, its key and headers. */
export interface OutputRecord {
  topic: string
  value: Buffer | null
  /** They follow the input's own. */
  headers?: [name: string, value: string][]
  bare?: boolean
  /** The name that it is counted under. */
  outcome: string
}

export interface RelayOptions {
  groupId: string
  input: string
  /** The topics that output records may name. Input partition P goes to their partition P, modulo their count. */
  outputs: string[]
  /** Awaited before each run of calls to `route`, which follow it without a pause. A rejection means "try again". */
  prepare(): Promise<void>
  /** May see a record again after an error. `fits` tells whether an output is within its topic's size limit. */
  route(input: InputRecord, fits: (output: OutputRecord) => boolean): OutputRecord
  /** Reports how many records of each outcome a transaction held. It is not called if the commit's answer was lost. */
  committed(outcomes: Map<string, number>): void
}

/**
 * A relay writes one record for each record of its input, exactly once and in order, because it commits the output and
 * the input's offset in one transaction. The processes of a group share the input's partitions.
 */
export interface Relay {
  /** The partitions that this process is assigned, once their committed offset is known. */
  positions(): { partition: number; committed: number; end: number }[]
  /** How often a partition's work ended in an error, and began again from its committed offset. */
  readonly restarts: number
  /** Lets transactions under way finish, for up to 3 s, and leaves the group. */
  stop(): Promise<void>
}

export interface RelayFactory {
  relay(options: RelayOptions): Relay
}
