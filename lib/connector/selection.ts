import { z } from 'zod'
import { HEALTHS, SYNCS } from './view'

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

/** Connectors by name, or all that match the registry's filters. */
export const selectionSchema = z.union(
  [z.array(z.object({ cluster: z.string(), name: z.string() })).min(1), filtersSchema],
  {
    error:
      'Give a list of {cluster, name}, or an object with any of q, cluster, team, type, direction, sync, health and attention.',
  },
)
export type Selection = z.infer<typeof selectionSchema>
