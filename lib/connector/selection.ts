import { z } from 'zod'
import { HEALTHS, SYNCS } from './view'

const filtersSchema = z
  .strictObject({ q: z.string(), cluster: z.string(), team: z.string(), sync: z.enum(SYNCS), health: z.enum(HEALTHS) })
  .partial()

/** Connectors by name, or all that match the registry's filters. */
export const selectionSchema = z.union(
  [z.array(z.object({ cluster: z.string(), name: z.string() })).min(1), filtersSchema],
  { error: 'Give a list of {cluster, name}, or an object with any of q, cluster, team, sync and health.' },
)
export type Selection = z.infer<typeof selectionSchema>
