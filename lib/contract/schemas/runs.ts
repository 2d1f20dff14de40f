import { z } from 'zod'

/** A resend, a set-aside or a backfill, as pages and the REST API show it. */
export const runViewSchema = z.object({
  id: z.string(),
  kind: z.enum(['resend', 'set-aside', 'backfill']),
  state: z.enum(['running', 'done', 'partial', 'failed']),
  /** What it is to do or, once it has ended, what came of it. */
  message: z.string(),
  cancelled: z.boolean(),
  author: z.string(),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
})
export type RunView = z.infer<typeof runViewSchema>

/** How long a run is listed once it has ended. History keeps its result. */
export const RUN_KEPT_MINUTES = 60

export const resendPreviewSchema = z.object({
  count: z.number(),
  /** What should be known first: newer records with the same key, and dead letters that are left out. */
  warnings: z.array(z.string()),
  needsReview: z.boolean(),
})
export type ResendPreview = z.infer<typeof resendPreviewSchema>
