import { z } from 'zod'
import { configSchema, RUN_STATES } from '@/lib/domain/connector/config'
import { changeSchema, HEALTHS, SYNCS } from '@/lib/domain/connector/view'
import type { Decode, Table } from '@/prisma-free-state/types'
import { activitySchema, type Activity } from './activity'
import { decodeJson } from './json-record'
import { notifiedSchema, type Notified } from './notified'
import { FORMAT, revisionSchema } from './revision'
import { runKey, runStatusSchema, type RunStatus } from './run'

/** The status topic, which only a cluster's leading worker writes. Times are epoch milliseconds. */

/** The automatic restarts since the config last changed, or the connector last ran well for a while. */
const restartsSchema = z.object({
  count: z.number(),
  lastAt: z.number().optional(),
  /** Set while something has failed, and a restart is planned. */
  nextAt: z.number().optional(),
  healthySince: z.number().optional(),
})
export type Restarts = z.infer<typeof restartsSchema>

/** An earlier intent with another config, whose create may still land. */
const replacedSchema = z.object({
  /** Keyed, since a bare hash would let a reader test guesses at a secret. */
  fingerprint: z.string(),
  state: z.enum(RUN_STATES),
  stateRevision: z.string(),
})
export type Replaced = z.infer<typeof replacedSchema>

/** What the worker manages. A connector without a claim is never touched. */
export const claimSchema = z.object({
  format: z.literal(FORMAT),
  /** Until its first successful apply, a claim is only an intent, and gives no right to an existing connector. */
  phase: z.enum(['intent', 'applied']),
  /** Connect's `kafka_cluster_id`. */
  kafkaClusterId: z.string().nullable(),
  team: z.string().nullable(),
  state: z.enum(RUN_STATES),
  /** The last request for a run state that was carried out. */
  stateRevision: z.string().nullable(),
  /** The revision last applied or, in an intent, about to be. Its literal secrets are sealed. */
  record: revisionSchema,
  /** Where the name's record stood in the registry when this one was noted. A restore drops it. */
  offset: z.number().optional(),
  /** Keys that this Connect masks or adds, which the comparison leaves out. */
  ignoredKeys: z.array(z.string()).default([]),
  /** Keys that a write whose outcome was never noted may have changed in Connect. */
  unsureKeys: z.array(z.string()).optional(),
  /** In an intent only; the newest first. */
  replaced: z.array(replacedSchema).optional(),
  /** Orders that were present when a live record was applied. */
  spentOrders: z.array(z.string()).default([]),
  /** The last `restoreRevision` that was carried out. */
  restored: z.string().optional(),
  restarts: restartsSchema.optional(),
})
export type Claim = z.infer<typeof claimSchema>

/** Whether the claim was made on another Kafka cluster than the one behind Connect's URL. */
export function isForeign(claim: Claim, kafkaClusterId: string | null): boolean {
  return claim.kafkaClusterId !== null && kafkaClusterId !== null && claim.kafkaClusterId !== kafkaClusterId
}

/** Words from Connect, which may quote a secret. */
const noteSchema = z.object({
  /** For everyone: our own words, or an exception's class name. */
  summary: z.string(),
  /** For those who may read traces: scrubbed of known secrets, then sealed with `sealNote`. */
  sealed: z.string().optional(),
  /** For everyone: what to try, in our own words. */
  hint: z.string().optional(),
})
export type Note = z.infer<typeof noteSchema>

const instanceSchema = z.object({ state: z.string(), worker: z.string().nullable(), failure: noteSchema.optional() })

/** What the worker observes of one name, managed or not. */
export const seenSchema = z.object({
  format: z.literal(FORMAT),
  /** The registry revision that `sync` speaks of; null if the registry has none. */
  revision: z.string().nullable(),
  sync: z.enum(SYNCS),
  health: z.enum(HEALTHS),
  /** Why it is not synced, or not healthy. */
  note: noteSchema.optional(),
  /** Whether Connect has a connector of this name. */
  exists: z.boolean(),
  instance: instanceSchema.optional(),
  tasks: z.array(instanceSchema.extend({ id: z.number() })).default([]),
  /** Connect's config with its secrets hidden, kept only while the registry has none to show. */
  config: configSchema.optional(),
  /** From the registry to what Connect has, secrets hidden. */
  drift: z.array(changeSchema).optional(),
  /** The last outside write or tombstone that was put into history. */
  audited: z.string().optional(),
  /** The drift of config and of run state that history has been told of, and how many events that has taken so far. */
  recorded: z.object({ config: z.string().optional(), state: z.string().optional(), events: z.number() }).optional(),
  /** Something else keeps undoing the worker's repairs. If there has been no further repair by this time, it has stopped. */
  contestedUntil: z.number().optional(),
  /** Since when it has been running with no tasks. */
  tasklessSince: z.number().optional(),
  /** A few words on trouble that its health does not show. The note says more. */
  warning: z.string().optional(),
})
export type Seen = z.infer<typeof seenSchema>

export const HEARTBEAT_INTERVAL_MS = 5000
/** A heartbeat older than this means that no worker leads the cluster. */
export const HEARTBEAT_STALE_MS = 20_000

export const heartbeatSchema = z.object({
  format: z.literal(FORMAT),
  at: z.number(),
  worker: z.string(),
  /** While Connect is not `ok`, every health is unknown, whatever the `seen/` records say. */
  connect: z.enum(['ok', 'unreachable', 'halted']),
  /** In our own words. */
  reason: z.string().nullable(),
  lastSeen: z.number().nullable(),
  version: z.string().nullable(),
  kafkaClusterId: z.string().nullable(),
})
export type Heartbeat = z.infer<typeof heartbeatSchema>

export type StatusRow =
  | { kind: 'unreadable'; value?: undefined }
  | { kind: 'claim'; value: Claim }
  | { kind: 'seen'; value: Seen; /** When it was written. */ at?: number }
  | { kind: 'activity'; value: Activity }
  | { kind: 'worker'; value: Heartbeat }
  | { kind: 'notified'; value: Notified }
  | { kind: 'run'; value: RunStatus }
export type StatusTable = Table<StatusRow>

export const claimKey = (cluster: string, name: string): string => `claim/${cluster}/${name}`
export const seenKey = (cluster: string, name: string): string => `seen/${cluster}/${name}`
export const activityKey = (cluster: string, name: string): string => `activity/${cluster}/${name}`
export const workerKey = (cluster: string): string => `worker/${cluster}`

/** Splits `<kind>/<cluster>/<name>`. A name may itself hold slashes. */
export function splitKey(key: string): { kind: string; cluster: string; name: string } {
  const [kind = '', cluster = '', ...name] = key.split('/')
  return { kind, cluster, name: name.join('/') }
}

/** Whether a change of the table may have touched a claim or a seen record. */
export const touchesConnectors = (keys: ReadonlySet<string> | 'all'): boolean =>
  keys === 'all' || [...keys].some((key) => key.startsWith('claim/') || key.startsWith('seen/'))

const SCHEMAS = {
  claim: claimSchema,
  seen: seenSchema,
  activity: activitySchema,
  worker: heartbeatSchema,
  notified: notifiedSchema,
  run: runStatusSchema,
}

export const decodeStatus: Decode<StatusRow> = ({ key, value, timestamp }) => {
  const { kind } = splitKey(key)
  if (!Object.hasOwn(SCHEMAS, kind)) return undefined
  const decoded = decodeJson(SCHEMAS[kind as keyof typeof SCHEMAS], value)
  if (decoded) return { kind, value: decoded, ...(kind === 'seen' && { at: timestamp }) } as StatusRow
  return kind === 'claim' && value ? { kind: 'unreadable' } : undefined
}

export function claimOf(status: StatusTable, cluster: string, name: string): Claim | undefined {
  const row = status.get(claimKey(cluster, name))
  return row?.kind === 'claim' ? row.value : undefined
}

export function seenOf(status: StatusTable, cluster: string, name: string): Seen | undefined {
  const row = status.get(seenKey(cluster, name))
  return row?.kind === 'seen' ? row.value : undefined
}

export function activityOf(status: StatusTable, cluster: string, name: string): Activity | undefined {
  const row = status.get(activityKey(cluster, name))
  return row?.kind === 'activity' ? row.value : undefined
}

export function heartbeatOf(status: Pick<StatusTable, 'get'>, cluster: string): Heartbeat | undefined {
  const row = status.get(workerKey(cluster))
  return row?.kind === 'worker' ? row.value : undefined
}

export function runStatusOf(
  status: StatusTable,
  { cluster, id }: { cluster: string; id: string },
): RunStatus | undefined {
  const row = status.get(runKey(cluster, id))
  return row?.kind === 'run' ? row.value : undefined
}
