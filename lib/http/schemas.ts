import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/connector/config'
import { HEALTHS, SYNCS } from '@/lib/connector/view'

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
  q: z.string().optional(),
  team: z.string().optional(),
  sync: z.enum(SYNCS).optional(),
  health: z.enum(HEALTHS).optional(),
  limit: z.coerce.number().int().min(1).optional(),
  cursor: z.base64url().optional(),
})

export const topicsQuery = z.object({ q: z.string().optional(), kafka: z.string().optional() })
