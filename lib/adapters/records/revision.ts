import { randomBytes } from 'node:crypto'
import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { quietAllowanceSchema } from '@/lib/domain/connector/warning'

export const FORMAT = 1

/** One version of a connector as the registry declares it. Claims, orders and history hold copies, always sealed. */
export const revisionSchema = z.object({
  revision: z.string(),
  /** With `name` in it. */
  config: configSchema,
  team: z.string().nullable(),
  state: z.enum(RUN_STATES),
  /** The revision that last asked for a state. */
  stateRevision: z.string(),
  /** Null for an outside write. */
  author: z.string().nullable(),
  /** False keeps the worker from restarting it when it fails. */
  autoRestart: z.boolean().optional(),
  quiet: quietAllowanceSchema.optional(),
  /** The config keys that a user has marked as secret. */
  markedSecret: z.array(z.string()).optional(),
  /** The revision that last asked for this config to be put back over a drift. */
  restoreRevision: z.string().optional(),
  /** Grows with every write of the name, so that an older record can be told when it is produced again. */
  sequence: z.number().optional(),
})
export type Revision = z.infer<typeof revisionSchema>

/** A revision, an order's id or an event's. */
export const randomId = (): string => randomBytes(10).toString('hex')
