import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { changeSchema } from '@/lib/domain/connector/view'
import { usageSchema } from '@/lib/domain/policy/usage'
import { marksSchema } from '@/lib/domain/secrets/marks'
import { fieldErrorSchema } from './validation'

export const MAX_BATCH = 10_000
export const MAX_ATOMIC = 10

export const batchSchema = z.object({
  connectors: z
    .array(
      z.object({
        name: z.string().max(1000),
        config: configSchema,
        markedSecret: marksSchema.optional(),
        team: z.string().nullable().optional(),
        state: z.enum(RUN_STATES).optional(),
        /** The revision that it must be at. Null: it must not exist. Omitted: either. */
        revision: z.string().nullable().optional(),
      }),
    )
    .max(MAX_BATCH, 'A batch has at most 10,000 connectors.'),
  /** Says what would happen, and writes nothing. */
  dryRun: z.boolean().optional(),
  /** All or none, for at most 10 connectors. Otherwise each is saved or refused by itself. */
  atomic: z.boolean().optional(),
  comment: z.string().max(2000).optional(),
  /** For a dry run in several parts: the `usage` of the answer to the part before. */
  usage: z.array(usageSchema).max(1000).optional(),
})
export type Batch = z.infer<typeof batchSchema>

export const batchItemSchema = z.object({
  name: z.string(),
  /** `requested`: it waits for review. `unknown`: Kafka did not confirm the write in time. */
  outcome: z.enum(['created', 'changed', 'unchanged', 'requested', 'refused', 'unknown']),
  /** After a save, the new revision. In a dry run, the one that was compared with. */
  revision: z.string().nullable(),
  /** The id of the request that a save has made or amended. In a dry run, of an open one that asks for this already. */
  request: z.string().nullable(),
  /** Why it was refused. */
  message: z.string().nullable(),
  errors: z.array(fieldErrorSchema),
  warnings: z.array(fieldErrorSchema),
  changes: z.array(changeSchema),
})
export type BatchItem = z.infer<typeof batchItemSchema>

/** In the order given. */
export const batchResultSchema = z.object({
  items: z.array(batchItemSchema),
  /** What a dry run and its earlier parts would add to the teams' use of quotas, if the settings have any. */
  usage: z.array(usageSchema).optional(),
})
export type BatchResult = z.infer<typeof batchResultSchema>
