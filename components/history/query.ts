import { z } from 'zod'

const text = z.string().optional().catch(undefined)
const day = z.iso.date().optional().catch(undefined)
const cursor = z.coerce.number().int().min(0).optional().catch(undefined)

/** A parameter that makes no sense is dropped: an old or mistyped link still shows the trail. */
export const auditQuerySchema = z.object({
  q: text,
  cluster: text,
  team: text,
  action: text,
  actor: text,
  from: day,
  to: day,
  cursor,
})

export const historyQuerySchema = z.object({ from: text, to: text, cursor })
