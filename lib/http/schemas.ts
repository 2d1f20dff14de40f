import { z } from 'zod'
import { RUN_STATES } from '@/lib/connector/config'
import { HEALTHS, SYNCS } from '@/lib/connector/view'

export const comment = z.string().max(2000).optional()

export const config = z.record(z.string(), z.string(), { error: 'Give the config as an object of keys and values.' })

export const draftBody = z.object({ config, team: z.string().nullable().optional() })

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
