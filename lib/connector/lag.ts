/** How far a sink is behind its topics, in offsets. Null always means "unknown", and times are epoch milliseconds. */

export type Trend = 'growing' | 'steady' | 'shrinking'

export interface PartitionLag {
  topic: string
  partition: number
  /** Null until the sink has committed an offset for it. */
  committed: number | null
  /** The high watermark. */
  end: number | null
  lag: number | null
}

export interface LagSample {
  at: number
  total: number | null
}

export interface SinkLag {
  group: string
  /** The sum over the partitions that have a commit. When it is null, `problem` says why. */
  total: number | null
  partitions: PartitionLag[]
  trend: Trend
  /** Oldest first. */
  samples: LagSample[]
  at: number
  problem?: string
}
