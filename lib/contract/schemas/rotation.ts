import { z } from 'zod'
import type { Connector } from '@/lib/domain/connector/view'

export interface ReferenceUser extends Pick<Connector, 'cluster' | 'name' | 'team' | 'health' | 'reportedState'> {
  keys: string[]
  /** Why the caller may not restart it, if so. */
  refusal: string | null
}

export interface SecretReference {
  /** Without its `${` and `}`. */
  reference: string
  connectors: ReferenceUser[]
}

/** How many records of each kind hold a value that one key seals. */
export interface KeyUse {
  id: string
  /** `missing`: it is not in the settings, so what it seals does not open. */
  role: 'current' | 'older' | 'missing'
  connectors: number
  deleted: number
  requests: number
  /** Claims and traces, which the worker reseals by itself. */
  worker: number
}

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
