import { z } from 'zod'
import type { Decode, Table } from '@/prisma-free-state/types'
import { dealtWithSchema, type DealtWith } from './dealt-with'
import { decodeJson } from './json-record'
import { requestSchema, type StoredRequest } from './request'
import { FORMAT, revisionSchema } from './revision'
import { runKey, runSchema, type Run } from './run'
import { splitKey } from './status'

/** The control topic: what people have asked for that is no config. Only the web writes it. */

/** An order to delete or release, which outlives the registry's tombstone. */
export const removedSchema = z.object({
  format: z.literal(FORMAT),
  id: z.string(),
  order: z.enum(['delete', 'release']),
  at: z.number(),
  author: z.string(),
  /** The admin who gave the order, if `author` only asked for it. */
  approver: z.string().optional(),
  /** The last record, if there was a readable one. */
  record: revisionSchema.nullable(),
  /** Where that record lay in the registry. A live record anywhere else has overtaken this order. */
  offset: z.number().nullable(),
  /** That record's time. In a registry that was emptied and refilled, the same value can lie at the same offset. */
  recordAt: z.number().optional(),
  /** That of the tombstone. */
  sequence: z.number().optional(),
})
export type Removed = z.infer<typeof removedSchema>

/** Whether a record lies where this order's did, and is as old. */
export const isSamePosition = (removed: Removed, { offset, at }: { offset: number; at: number }): boolean =>
  removed.offset === offset && (removed.recordAt ?? at) === at

/** An admin's confirmation that this Kafka cluster is the right one behind a Connect URL. */
export const acceptedSchema = z.object({
  format: z.literal(FORMAT),
  kafkaClusterId: z.string(),
  at: z.number(),
  author: z.string(),
})
export type Accepted = z.infer<typeof acceptedSchema>

export type ControlRow =
  | { kind: 'removed'; value: Removed }
  | { kind: 'accepted'; value: Accepted }
  | { kind: 'request'; value: StoredRequest }
  | { kind: 'dealt-with'; value: DealtWith }
  | { kind: 'run'; value: Run }
export type ControlTable = Table<ControlRow>

export const removedKey = (cluster: string, name: string): string => `removed/${cluster}/${name}`
export const acceptedKey = (cluster: string): string => `accepted/${cluster}`

const SCHEMAS = {
  removed: removedSchema,
  accepted: acceptedSchema,
  request: requestSchema,
  'dealt-with': dealtWithSchema,
  run: runSchema,
}

export const decodeControl: Decode<ControlRow> = ({ key, value }) => {
  const { kind } = splitKey(key)
  if (!Object.hasOwn(SCHEMAS, kind)) return undefined
  const decoded = decodeJson(SCHEMAS[kind as ControlRow['kind']], value)
  return decoded && ({ kind, value: decoded } as ControlRow)
}

export function removedOf(control: ControlTable, cluster: string, name: string): Removed | undefined {
  const row = control.get(removedKey(cluster, name))
  return row?.kind === 'removed' ? row.value : undefined
}

export function acceptedOf(control: ControlTable, cluster: string): Accepted | undefined {
  const row = control.get(acceptedKey(cluster))
  return row?.kind === 'accepted' ? row.value : undefined
}

export function runOf(control: ControlTable, cluster: string, id: string): Run | undefined {
  const row = control.get(runKey(cluster, id))
  return row?.kind === 'run' ? row.value : undefined
}

export const runsOn = (control: ControlTable, cluster: string): Run[] =>
  [...control.entries()].flatMap(([, row]) => (row.kind === 'run' && row.value.cluster === cluster ? row.value : []))
