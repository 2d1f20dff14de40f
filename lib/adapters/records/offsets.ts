import { z } from 'zod'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { offsetKindSchema, offsetSchema } from '@/lib/domain/offsets/offsets'
import { decodeJson } from './json-record'
import type { Keyring } from './keyring'

/** A change of offsets as an event or a request holds it: sealed whole, since a source's can hold secrets. */
const offsetPlanSchema = z.object({
  kind: offsetKindSchema,
  /** All of the connector's offsets, as Connect gave them. */
  before: z.array(offsetSchema),
  /** The partitions that change. A null offset resets one. */
  changes: z.array(offsetSchema),
  /** Connect is asked to reset the connector as a whole. */
  reset: z.boolean(),
  /** The records that a sink will never deliver, and whether they are first copied to its dead-letter topic. */
  skipped: z.object({ count: z.number(), upperBound: z.boolean(), kept: z.boolean() }).optional(),
})
export type OffsetPlan = z.infer<typeof offsetPlanSchema>

export const sealPlan = (keyring: Keyring, connectorKey: ConnectorKey, plan: OffsetPlan): string =>
  keyring.sealNote(connectorKey, JSON.stringify(plan))

export function openPlan(keyring: Keyring, connectorKey: ConnectorKey, sealed: string): OffsetPlan | undefined {
  return decodeJson(offsetPlanSchema, Buffer.from(keyring.openNote(connectorKey, sealed) ?? ''))
}

export const RETIRED_KEY = 'These offsets are sealed with a key that is not in the settings.'
