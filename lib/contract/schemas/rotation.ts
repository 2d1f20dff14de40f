import { z } from 'zod'
import { maybeText, text, texts } from '@/lib/contract/models/model'
import { connectorSchema } from '@/lib/domain/connector/view'

const referenceUserSchema = z.object({
  ...connectorSchema.pick({ cluster: true, name: true, team: true, health: true, reportedState: true }).shape,
  keys: texts,
  refusal: maybeText,
})
export type ReferenceUser = z.infer<typeof referenceUserSchema>

export const secretReferenceSchema = z.object({ reference: text, connectors: z.array(referenceUserSchema) })
export type SecretReference = z.infer<typeof secretReferenceSchema>

/** How many records of each kind hold a value that one key seals. */
export const keyUseSchema = z.object({
  id: text,
  role: z.enum(['current', 'older', 'missing']),
  connectors: z.int(),
  deleted: z.int(),
  requests: z.int(),
  worker: z.int(),
})
export type KeyUse = z.infer<typeof keyUseSchema>

const outcomeSchema = z.object({
  cluster: z.string(),
  name: z.string(),
  error: z.string().nullable(),
  /** Given if it may have been done in spite of the error. */
  unconfirmed: z.literal(true).optional(),
})
export type RotationOutcome = z.infer<typeof outcomeSchema>

export const restartsSchema = z.object({ results: z.array(outcomeSchema) })
export const resealedSchema = z.object({ resealed: z.number(), skipped: z.array(outcomeSchema) })
export type Resealed = z.infer<typeof resealedSchema>
