import { z } from 'zod'
import { FORMAT } from './revision'

/**
 * A run is work that the web orders in the control topic, and that the worker carries out and reports in the status
 * topic, both under `run/<cluster>/<id>`. Neither record holds a record's content.
 */

export const positionSchema = z.object({ topic: z.string(), partition: z.number(), offset: z.number() })

/** Offsets of a dead-letter topic. Each range includes its first offset, and excludes its second. */
const rangesSchema = z.array(z.object({ partition: z.number(), ranges: z.array(z.tuple([z.number(), z.number()])) }))
export type StoredRanges = z.infer<typeof rangesSchema>

export const resendSchema = z.object({
  kind: z.literal('resend'),
  deadLetterTopic: z.string(),
  /** Kafka's id of that topic, which changes when it is created anew. */
  topicId: z.string().nullable(),
  letters: rangesSchema,
  /** The topics that the dead letters came from. */
  topics: z.array(z.string()),
})
export type Resend = z.infer<typeof resendSchema>

export const setAsideSchema = z.object({
  kind: z.literal('set-aside'),
  deadLetterTopic: z.string(),
  records: z.array(positionSchema),
  /** In place of `records`: a database has rejected a row of one of these topics, which the worker has to find. */
  rejection: z.object({ topics: z.array(z.string()), cause: z.string() }).optional(),
})
export type SetAside = z.infer<typeof setAsideSchema>

const trialSchema = z.object({
  kind: z.literal('trial'),
  /** The temporary connector's whole config as JSON, sealed. */
  config: z.string(),
  /** Whether it reads a scratch topic. Every trial writes one. */
  reads: z.boolean(),
  /** When the lease ends, unless the web has removed it before. */
  endsAt: z.number(),
})

export const backfillSchema = z.object({ kind: z.literal('backfill'), tables: z.array(z.string()) })

/** `message` is in our own words. */
const resultSchema = z.object({ outcome: z.enum(['done', 'partial', 'failed']), message: z.string() })
export type RunResult = z.infer<typeof resultSchema>

const common = {
  format: z.literal(FORMAT),
  id: z.string(),
  cluster: z.string(),
  name: z.string(),
  team: z.string().nullable(),
  author: z.object({ id: z.string(), name: z.string() }),
  createdAt: z.number(),
  /** The connector's revision that it was ordered for. */
  revision: z.string().nullable(),
  cancelled: z.boolean().optional(),
  /** Set by the web, together with the event and the marks that follow from the worker's report. */
  result: resultSchema.extend({ at: z.number() }).optional(),
}

export const runSchema = z.discriminatedUnion('kind', [
  trialSchema.extend(common),
  resendSchema.extend(common),
  setAsideSchema.extend(common),
  backfillSchema.extend(common),
])
export type Run = z.infer<typeof runSchema>
export type RunOf<Kind extends Run['kind']> = Extract<Run, { kind: Kind }>
/** What a run other than a trial is to do. It may have to wait for a review. */
export type RunOrder = Resend | SetAside | z.infer<typeof backfillSchema>
export type RunWork = RunOrder | z.infer<typeof trialSchema>

/** The worker writes this once the run has begun to act, as it goes on, and when it has ended. */
export const runStatusSchema = z.object({
  format: z.literal(FORMAT),
  result: resultSchema
    .extend({
      /** Connect's words on a config that it refused, sealed. */
      refusal: z.string().optional(),
      /** The dead letters that a resend has delivered. */
      delivered: rangesSchema.optional(),
      /** The records that a set-aside has moved the sink past. */
      setAside: z.array(positionSchema).optional(),
    })
    .optional(),
  /** How many dead letters of a resend have failed again so far. */
  failedAgain: z.number().optional(),
  /** The row that a set-aside has found, and copied to the dead-letter topic. */
  rejectedRow: positionSchema.optional(),
  /** The records that a set-aside is about to move the sink past. */
  skipping: z.array(positionSchema).optional(),
})
export type RunStatus = z.infer<typeof runStatusSchema>
export type RunReport = NonNullable<RunStatus['result']>

export const runKey = (cluster: string, id: string): string => `run/${cluster}/${id}`
