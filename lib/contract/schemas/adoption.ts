import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { violationSchema } from '@/lib/domain/connector/violation'

/** What the routes that adopt, settle, reassign and release take and give. */

const comment = z.string().max(2000).optional()

/** In a pattern, `*` stands for any characters. */
export const ruleSchema = z.object({ pattern: z.string().min(1), team: z.string() })
export type AdoptionRule = z.infer<typeof ruleSchema>

export const adoptSchema = z.strictObject({
  rules: z.array(ruleSchema).max(10_000).optional(),
  /** The text of a mapping file, whose rules follow those above. */
  mapping: z.string().optional(),
  /** Leaves out every other connector: one that appeared since a preview, say. */
  names: z.array(z.string()).optional(),
  /** By connector, the values that Connect masks. */
  secrets: z.array(z.object({ name: z.string(), values: configSchema })).optional(),
  dryRun: z.boolean().optional(),
  comment,
})
export type Adopt = z.infer<typeof adoptSchema>

export const settleSchema = z.strictObject({
  action: z.enum(['take', 'overwrite', 'drop', 'restore']),
  secrets: configSchema.optional(),
  comment,
})
export type Settle = z.infer<typeof settleSchema>

export const resultSchema = z.object({
  cluster: z.string(),
  name: z.string(),
  /** `ready` is a dry run's `done`. */
  outcome: z.enum(['ready', 'done', 'unchanged', 'refused', 'unknown']),
  message: z.string().nullable(),
})
export type BulkResult = z.infer<typeof resultSchema>

const adoptedSchema = resultSchema.extend({
  team: z.string(),
  /** Null if Connect shows none, as for a failed connector. */
  state: z.enum(RUN_STATES).nullable(),
  sealedKeys: z.array(z.string()),
  /** Keys whose values Connect masks, and that have to be given. */
  maskedKeys: z.array(z.string()),
  violations: z.array(violationSchema),
})
export type Adopted = z.infer<typeof adoptedSchema>

export const adoptionReportSchema = z.object({ items: z.array(adoptedSchema), unusedPatterns: z.array(z.string()) })
export type AdoptionReport = z.infer<typeof adoptionReportSchema>
