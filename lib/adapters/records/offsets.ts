import { gunzipSync, gzipSync } from 'node:zlib'
import { z } from 'zod'
import { Problem } from '@/lib/base/problem'
import { figure } from '@/lib/base/text'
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

/** A plan that is longer is stored as gzip in base64, which unlike JSON does not start with a brace. */
const PLAIN_CHARACTERS = 100_000
/** With its sealing and its event, it has to fit into one Kafka record. */
const MAX_STORED = 600_000
const MAX_UNPACKED = 64 * 1024 * 1024

export function sealPlan(keyring: Keyring, connectorKey: ConnectorKey, plan: OffsetPlan): string {
  const json = JSON.stringify(plan)
  const text = json.length > PLAIN_CHARACTERS ? gzipSync(json).toString('base64') : json
  if (text.length > MAX_STORED)
    throw new Problem(
      'too-large',
      `History keeps the earlier offsets, which may take 450 KB once compressed. These ${figure(plan.before.length)} take more, so change them in Kafka Connect itself.`,
    )
  return keyring.sealNote(connectorKey, text)
}

export function openPlan(keyring: Keyring, connectorKey: ConnectorKey, sealed: string): OffsetPlan | undefined {
  const text = keyring.openNote(connectorKey, sealed)
  if (!text) return undefined
  return decodeJson(
    offsetPlanSchema,
    text.startsWith('{') ? text : gunzipSync(Buffer.from(text, 'base64'), { maxOutputLength: MAX_UNPACKED }),
  )
}

export const RETIRED_KEY = 'These offsets are sealed with a key that is not in the settings.'
