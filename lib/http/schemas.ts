import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/connector/config'
import { filtersSchema, selectionSchema } from '@/lib/connector/selection'
import { sortSchema } from '@/lib/connector/view'

export const comment = z.string().max(2000).optional()

export const draftBody = z.object({
  config: configSchema,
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
