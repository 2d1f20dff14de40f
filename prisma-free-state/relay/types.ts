/** The part of the store's contract that carries one topic's records to others. */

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
