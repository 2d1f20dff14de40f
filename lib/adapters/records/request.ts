import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { FORMAT, revisionSchema } from './revision'
import { backfillSchema, resendSchema, setAsideSchema } from './run'

/** `request/<id>` in the control topic. It spells out its own fields, so that no change to a view can alter it. */

const personSchema = z.object({ id: z.string(), name: z.string() })
const keyMessageSchema = z.object({ key: z.string(), message: z.string() })

const commonSchema = z.object({
  format: z.literal(FORMAT),
  id: z.string(),
  /** New with every write of this record. An approval names it. */
  revision: z.string(),
  status: z.enum(['open', 'rejected', 'approved', 'withdrawn']),
  cluster: z.string(),
  name: z.string(),
  /** The connector's owner, once the change is made. */
  team: z.string().nullable(),
  /** What history calls the change, once it is made. */
  action: z.string(),
  /** With the teams that they had when they last submitted it. An approval leaves out those that they have lost. */
  author: personSchema.extend({ teams: z.array(z.string()) }),
  comment: z.string().optional(),
  createdAt: z.number(),
  updatedAt: z.number(),
  /** The connector's revision that it was made against; null if there was none. */
  against: z.string().nullable(),
  /** A sealed copy of that revision, if it was readable. It keeps the diff steady, and tells a pause from an edit. */
  base: revisionSchema.nullable(),
  /** Given if it counts as withdrawn because its connector was deleted or released. */
  closedBecause: z.string().optional(),
  /** The last approval or rejection. */
  verdict: z
    .object({ approved: z.boolean(), by: personSchema, at: z.number(), comment: z.string().optional() })
    .optional(),
})

const saveSchema = commonSchema.extend({
  kind: z.literal('save'),
  /** The whole config, with `name` in it, sealed as the connector's own record would be. */
  config: configSchema,
  /** The keys that are to be marked as secret, those that are so already included. */
  markedSecret: z.array(z.string()).optional(),
  /** Present only if the author asked for another run state than the connector had. */
  state: z.enum(RUN_STATES).optional(),
  /** Tables that the config adds, and whose rows are to be copied once it runs. */
  backfill: z.array(z.string()).optional(),
  checks: z.object({
    checkedByConnect: z.boolean(),
    warnings: z.array(keyMessageSchema),
    /** The rules of policy that ask for a review. */
    reasons: z.array(keyMessageSchema.extend({ rule: z.string() })),
  }),
})

/** `offsets` is a sealed `OffsetPlan`. */
const offsetsSchema = commonSchema.extend({ kind: z.literal('offsets'), offsets: z.string() })

const runRequestSchema = commonSchema.extend({
  kind: z.literal('run'),
  run: z.discriminatedUnion('kind', [resendSchema, setAsideSchema, backfillSchema]),
})

/** A release that does not know a `kind` neither shows nor approves nor removes its requests. */
export const requestSchema = z.discriminatedUnion('kind', [
  saveSchema,
  offsetsSchema,
  runRequestSchema,
  commonSchema.extend({ kind: z.literal('delete') }),
])
export type StoredRequest = z.infer<typeof requestSchema>
export type OffsetsRequest = z.infer<typeof offsetsSchema>
export type RunRequest = z.infer<typeof runRequestSchema>
export type SaveRequest = z.infer<typeof saveSchema>

export const REQUEST_PREFIX = 'request/'
export const requestKey = (id: string): string => REQUEST_PREFIX + id
