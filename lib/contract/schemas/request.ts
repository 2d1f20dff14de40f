import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { changeSchema } from '@/lib/domain/connector/view'
import { violationSchema } from '@/lib/domain/connector/violation'
import { fieldErrorSchema } from './validation'

/** A change request as pages and the REST API show it. Secrets are already hidden, and times are ISO 8601. */

/** A rejected request goes back to its author, who may amend it. The last two are final. */
export const REQUEST_STATUSES = ['open', 'rejected', 'approved', 'withdrawn'] as const
export type RequestStatus = (typeof REQUEST_STATUSES)[number]

/** How long a request is kept once it is not open. History keeps its steps. */
export const REQUEST_DAYS = 30
/** An open request that nobody has changed for this long is closed. */
export const OPEN_REQUEST_DAYS = 90

export const requestSummarySchema = z.object({
  id: z.string(),
  revision: z.string(),
  kind: z.enum(['save', 'delete', 'offsets', 'run']),
  /** What history will call the change: `create`, `edit`, `rollback`, `promote`, `delete`. */
  action: z.string(),
  status: z.enum(REQUEST_STATUSES),
  cluster: z.string(),
  name: z.string(),
  team: z.string().nullable(),
  author: z.string(),
  comment: z.string().nullable(),
  createdAt: z.string(),
  updatedAt: z.string(),
})
export type RequestSummary = z.infer<typeof requestSummarySchema>

export const changeRequestSchema = requestSummarySchema.extend({
  /** The connector's revision that it was made against; null for a new connector. */
  against: z.string().nullable(),
  /** Null for any kind but `save`. */
  config: configSchema.nullable(),
  /** The run state that it asks for, if it asks for one. */
  state: z.enum(RUN_STATES).nullable(),
  /** The connector's run state when the request was made; null for a new connector. */
  stateBefore: z.enum(RUN_STATES).nullable(),
  /** By config key, or for offsets by partition. */
  changes: z.array(changeSchema),
  /** What an approval does beyond the changes, such as the dead letters that it resends. */
  effect: z.string().nullable(),
  /** Why the caller is not shown the changes, if so. */
  withheld: z.string().nullable(),
  /** What was found when it was last submitted. Null for a deletion. */
  checks: z
    .object({ checkedByConnect: z.boolean(), warnings: z.array(fieldErrorSchema), reasons: z.array(violationSchema) })
    .nullable(),
  /** The last approval or rejection. An amended request still has the rejection that it answers. */
  verdict: z
    .object({ approved: z.boolean(), by: z.string(), at: z.string(), comment: z.string().nullable() })
    .nullable(),
  /** Given if it counts as withdrawn because its connector was deleted or released, or nobody reviewed it. */
  closedBecause: z.string().nullable(),
  /** Why it cannot be approved as it stands. */
  outdated: z.string().nullable(),
  /** For each action: null if the caller may, or else a sentence that says what it takes. */
  refusals: z.object({ review: z.string().nullable(), amend: z.string().nullable() }),
})
export type ChangeRequest = z.infer<typeof changeRequestSchema>

export const requestPath = (id: string): string => `/requests/${encodeURIComponent(id)}`
