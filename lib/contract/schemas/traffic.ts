import { z } from 'zod'
import { maybeText, text, time } from '@/lib/contract/models/model'

/** How a connector's records move, by Kafka's offsets. Null always means "unknown". */

const rate = z.number().nullable()

export const trafficSummarySchema = z.object({ perSecond: rate, lastRecordAt: time.nullable() })
export type TrafficSummary = z.infer<typeof trafficSummarySchema>

export const topicRateSchema = z.object({ topic: text, perSecond: rate })

export const trafficViewSchema = trafficSummarySchema.extend({
  deadLetters: z.int().nullable(),
  deadLettersUpperBound: z.boolean(),
  direction: z.enum(['source', 'sink']),
  problem: maybeText,
  topics: z.array(topicRateSchema),
  topicCount: z.int(),
  sharedWith: z.array(z.object({ cluster: text, name: text, topic: text })),
  sharedWithCount: z.int(),
  samples: z.array(z.object({ at: time, perSecond: rate })),
  at: time.nullable(),
  sampleSeconds: z.number(),
})
export type TrafficView = z.infer<typeof trafficViewSchema>
