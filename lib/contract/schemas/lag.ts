import { z } from 'zod'

/** How far a sink is behind its topics, in offsets. Null always means "unknown". */

const count = z.number().nullable()

const partitionLagSchema = z.object({
  topic: z.string(),
  partition: z.number(),
  /** Null until the sink has committed an offset for it. */
  committed: count,
  /** The high watermark. */
  end: count,
  /** With no commit, it counts from the partition's start. */
  lag: count,
})
export type PartitionLag = z.infer<typeof partitionLagSchema>

/** What pages and the REST API show. Times are ISO 8601. */
export const lagViewSchema = z.object({
  group: z.string(),
  /** The sum over the partitions whose lag is known. When it is null, `problem` says why. */
  total: count,
  partitions: z.array(partitionLagSchema),
  trend: z.enum(['growing', 'steady', 'shrinking', 'unknown']),
  /** Oldest first. */
  samples: z.array(z.object({ at: z.string(), total: count })),
  at: z.string().nullable(),
  problem: z.string().nullable(),
  sampleSeconds: z.number(),
})
export type LagView = z.infer<typeof lagViewSchema>
export type Trend = LagView['trend']

export interface LagSample {
  at: number
  total: number | null
}

/** What a process keeps. Times are epoch milliseconds. */
export interface SinkLag extends Pick<LagView, 'group' | 'total' | 'partitions' | 'trend'> {
  samples: LagSample[]
  at: number
  problem?: string
}
