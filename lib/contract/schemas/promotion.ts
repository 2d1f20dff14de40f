import { z } from 'zod'
import { keyChoiceSchema } from '@/lib/domain/catalog/editing/promoted-config'
import { configSchema } from '@/lib/domain/connector/config'
import { validationSchema } from './validation'

export const promotionSchema = z.strictObject({
  to: z.string('Name the cluster to promote it to.'),
  /** Says for a key whether the target keeps its own value, in place of the default. */
  keep: z.record(z.string(), z.boolean()).optional(),
  /** Values for the target alone. An empty one leaves its key out. */
  values: configSchema.optional(),
  /** The revisions that a preview was made from. Null: the target must not exist. */
  sourceRevision: z.string().optional(),
  targetRevision: z.string().nullable().optional(),
  comment: z.string().max(2000).optional(),
  dryRun: z.boolean().optional(),
})
export type Promotion = z.infer<typeof promotionSchema>

export const promotionPreviewSchema = validationSchema.extend({
  sourceRevision: z.string(),
  targetRevision: z.string().nullable(),
  /** The keys that differ between the two, or may. */
  choices: z.array(keyChoiceSchema),
})
export type PromotionPreview = z.infer<typeof promotionPreviewSchema>
