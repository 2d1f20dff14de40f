import { z } from 'zod'
import { sortSchema } from '@/lib/contract/schemas/connector-list'
import { filtersSchema, selectionSchema } from '@/lib/contract/schemas/selection'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { EXPORT_FORMATS } from '@/lib/domain/formats/export-formats'
import { marksSchema } from '@/lib/domain/secrets/marks'

export const comment = z.string().max(2000).optional()

export const draftBody = z.object({
  config: configSchema,
  markedSecret: marksSchema.optional(),
  team: z.string().nullable().optional(),
  amends: z.string().optional(),
})

/** Unknown fields are ignored, so that what a GET answered can be edited and PUT back. */
export const saveBody = draftBody.extend({ state: z.enum(RUN_STATES).optional(), comment })

export const stateBody = z.object({ state: z.enum(RUN_STATES), comment })

export const commentQuery = z.object({ comment })

export const listQuery = z.object({
  ...filtersSchema.shape,
  sort: sortSchema.optional(),
  limit: z.coerce.number().int().min(1).optional(),
  cursor: z.base64url().optional(),
})

export const registryQuery = listQuery.extend({ format: z.enum(['json', 'csv']).optional() })

export const releaseBody = z.object({ connectors: selectionSchema, comment })

export const reassignBody = releaseBody.extend({ team: z.string() })

export const topicsQuery = z.object({ q: z.string().optional(), kafka: z.string().optional() })

export const exportBody = z.strictObject({
  connectors: selectionSchema,
  format: z.enum(EXPORT_FORMATS).default('json'),
})

export const referencesQuery = z.object({ q: z.string().optional() })

export const referenceBody = z.strictObject({ reference: z.string() })

export const flowQuery = z
  .object({ team: z.string().optional(), connector: z.string().optional() })
  .refine(({ team, connector }) => (team === undefined) !== (connector === undefined), {
    path: ['team'],
    error: 'Give either team or connector.',
  })
