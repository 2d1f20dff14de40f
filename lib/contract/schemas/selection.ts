import { z } from 'zod'
import { HEALTHS, SYNCS } from '@/lib/domain/connector/view'

export const filtersSchema = z
  .strictObject({
    q: z.string(),
    cluster: z.string(),
    team: z.string(),
    type: z.string(),
    direction: z.enum(['source', 'sink']),
    sync: z.enum(SYNCS),
    health: z.enum(HEALTHS),
    attention: z.enum(['true', 'false']),
  })
  .partial()

const connectorKeySchema = z.object({ cluster: z.string(), name: z.string() })

/** Connectors by name, or all that match the registry's filters, `except` some. */
export const selectionSchema = z.union(
  [z.array(connectorKeySchema).min(1), filtersSchema.extend({ except: z.array(connectorKeySchema).optional() })],
  {
    error:
      'Give a list of {cluster, name}, or an object with any of q, cluster, team, type, direction, sync, health, attention and except.',
  },
)
export type Selection = z.infer<typeof selectionSchema>
