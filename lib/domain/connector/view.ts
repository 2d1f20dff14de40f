import { z } from 'zod'
import { configSchema, RUN_STATES } from './config'
import { hazardSchema } from './hazard'
import { violationSchema } from './violation'
import { quietAllowanceSchema, warningSchema } from './warning'

/** What pages and the REST API show. Secrets are already hidden, and times are ISO 8601. */

export const SYNCS = [
  'pending',
  'synced',
  'drifted',
  'rejected',
  'conflict',
  'frozen',
  'deleting',
  'orphaned',
  'unmanaged',
] as const
export type Sync = (typeof SYNCS)[number]

export const HEALTHS = ['starting', 'running', 'degraded', 'failed', 'paused', 'stopped', 'unknown'] as const
export type Health = (typeof HEALTHS)[number]

export const changeSchema = z.object({ key: z.string(), before: z.string().nullable(), after: z.string().nullable() })

export const connectorSchema = z.object({
  name: z.string(),
  cluster: z.string(),
  team: z.string().nullable(),
  state: z.enum(RUN_STATES),
  /** Null without a registry record. */
  revision: z.string().nullable(),
  config: configSchema,
  /** The keys that a user has marked as secret. */
  markedSecret: z.array(z.string()).default([]),
  sync: z.enum(SYNCS),
  health: z.enum(HEALTHS),
  /** One line on what is wrong or under way, if anything is. */
  message: z.string().nullable(),
  /** A few words on trouble that `health` does not show, such as running with no tasks. `message` or `warnings` says more. */
  warning: z.string().nullable(),
  /** Trouble with its records, the gravest first. */
  warnings: z.array(warningSchema).default([]),
  /** Connect's own word for a state that Patchbay does not know. */
  reportedState: z.string().nullable(),
  changedAt: z.string().nullable(),
  /** Null for an outside write, whose author nobody has verified. */
  changedBy: z.string().nullable(),
  /** When Connect last answered, given while health is unknown. */
  lastSeen: z.string().nullable(),
  /** Which of today's rules its config breaks. */
  violations: z.array(violationSchema),
  /** The settings of its record that lose, repeat or damage data. */
  hazards: z.array(hazardSchema).default([]),
})
export type Connector = z.infer<typeof connectorSchema>

const instanceSchema = z.object({
  /** Connect's own word, which may be one that we have never seen. */
  state: z.string(),
  worker: z.string().nullable(),
  /** The root cause of a failure in one line; only its kind, for a caller who may not read traces. */
  cause: z.string().nullable(),
  /** What to try, for a common failure. */
  hint: z.string().nullable(),
  trace: z.string().nullable(),
})

/** For each action: null if the caller may, or else a sentence that says what it takes. */
const refusalsSchema = z.object({
  edit: z.string().nullable(),
  operate: z.string().nullable(),
  delete: z.string().nullable(),
  traces: z.string().nullable(),
})
export type Refusals = z.infer<typeof refusalsSchema>

export const DRIFT_KINDS = ['config', 'deleted', 'state'] as const
export type DriftKind = (typeof DRIFT_KINDS)[number]

const autoRestartSchema = z.object({
  /** The connector's own switch. */
  enabled: z.boolean(),
  /** False where the cluster's settings rule restarts out. */
  available: z.boolean(),
  count: z.number(),
  lastAt: z.string().nullable(),
  nextAt: z.string().nullable(),
})
export type AutoRestart = z.infer<typeof autoRestartSchema>

export const connectorDetailSchema = connectorSchema.extend({
  instance: instanceSchema.nullable(),
  tasks: z.array(instanceSchema.extend({ id: z.number() })),
  /** From the registry (`before`) to what Connect has (`after`), when drifted or in conflict. */
  drift: z.array(changeSchema),
  /** What a restore or an accept would settle. A config comes before a run state. */
  driftKind: z.enum(DRIFT_KINDS).nullable(),
  /** Null without a registry record. */
  autoRestart: autoRestartSchema.nullable(),
  /** Null without a registry record. */
  quiet: quietAllowanceSchema.nullable().default(null),
  refusals: refusalsSchema,
})
export type ConnectorDetail = z.infer<typeof connectorDetailSchema>
