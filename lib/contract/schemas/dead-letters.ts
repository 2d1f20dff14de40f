import { z } from 'zod'
import { recordViewSchema } from './records'

/** The records that a sink could not convert, transform or deliver, as pages and the REST API show them. */

const text = z.string().nullable()
const number = z.number().nullable()

const failureSchema = z.object({
  /** Connect's word, such as `VALUE_CONVERTER`, `TRANSFORMATION` or `TASK_PUT`. `UNKNOWN` without error headers. */
  stage: z.string(),
  /** Such as `value.converter` or `transforms.ALIAS`. There are several if steps share the class that failed. */
  failedAt: z.array(z.string()),
  /** The innermost exception's class, which anyone may see. */
  kind: z.string(),
  /** The exception's own words, or only `kind` for a caller who may not see content. */
  message: z.string(),
  hint: text,
})

export const deadLetterSchema = failureSchema.extend({
  id: z.string(),
  cause: z.string(),
  /** Its place in the original topic, or null without error headers. */
  topic: text,
  partition: number,
  offset: number,
  /** Whether the sink reads that topic. If it does not, its config has changed or the headers are forged. */
  subscribed: z.boolean(),
  /** The original record's, in ISO 8601. */
  timestamp: text,
  task: number,
  /** How often Connect has written it. */
  attempts: z.number(),
  /**
   * `skipped`: the sink tolerates errors, and went on without it. `waiting`: it is not lost, and the sink tries it again
   * at a restart. `passed`: the sink stops at errors and has moved past it, so it was delivered unless someone skipped it.
   */
  progress: z.enum(['skipped', 'waiting', 'passed']).nullable(),
  dealtWith: z.boolean(),
  /** The other system was down or turned the connector away, so the record is not at fault. */
  outage: z.boolean(),
  /** Why the content, which is the rest of the fields, is missing. */
  withheld: text,
  key: text,
  value: text,
  ...recordViewSchema.pick({ keyFormat: true, format: true }).shape,
  /** The record's own headers, without Connect's on the error. */
  headers: recordViewSchema.shape.headers,
  /** Why the key or the value is cut short or not decoded. */
  problem: text,
  trace: text,
})
export type DeadLetter = z.infer<typeof deadLetterSchema>

export const causeSchema = failureSchema.extend({ id: z.string(), count: z.number() })
export type DeadLetterCause = z.infer<typeof causeSchema>

export const deadLetterPageSchema = z.object({
  /** Null if the sink has none. */
  deadLetterTopic: text,
  /** For a sink that has none: a name in its team's prefix that no sink would read, if there is one. */
  suggestedTopic: text,
  /** How many have the status that was asked for, whatever their cause. Null if that is not known. */
  total: number,
  /** `total` comes from offsets, and may include repeats and other sinks' records. */
  upperBound: z.boolean(),
  /** Only the newest part of the topic was read, so there may be more than `total`. */
  partial: z.boolean(),
  /** How many are marked as dealt with. */
  dealtWith: number,
  /** How many of `total` have the progress `passed`. */
  passed: z.number(),
  /** Why dead letters are missing from the answer. */
  problem: text,
  /** Why the caller may not see or download content. */
  withheld: text,
  /** Why the caller may not mark them. */
  markRefusal: text,
  /** Why the caller's role may not resend them. */
  resendRefusal: text,
  /** The most frequent first, up to 20. */
  causes: z.array(causeSchema),
  moreCauses: z.number(),
  /** The newest first. */
  items: z.array(deadLetterSchema),
  next: text,
  /** Names what this answer has counted, so that a mark leaves out whatever arrives later. */
  through: text,
})
export type DeadLetterPage = z.infer<typeof deadLetterPageSchema>

export const DEAD_LETTER_STATUSES = ['open', 'dealt-with', 'all'] as const

export const deadLetterFilterSchema = z.object({
  status: z.enum(DEAD_LETTER_STATUSES).default('open'),
  cause: z.string().max(100).optional(),
})
export type DeadLetterFilter = z.infer<typeof deadLetterFilterSchema>

export const deadLetterQuerySchema = deadLetterFilterSchema.extend({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().max(100).optional(),
})
export type DeadLetterQuery = z.infer<typeof deadLetterQuerySchema>

export const markingSchema = z
  .strictObject({
    ids: z.array(z.string().max(100)).min(1).max(1000).optional(),
    through: z.string().max(100_000).optional(),
    cause: z.string().max(100).optional(),
    dealtWith: z.boolean().default(true),
    comment: z.string().max(2000).optional(),
  })
  .refine(({ ids, through }) => (ids === undefined) !== (through === undefined), 'Give either ids or through.')
  .refine(({ ids, cause }) => !ids || cause === undefined, 'A cause goes with through, and not with ids.')
export type Marking = z.infer<typeof markingSchema>
