import { z } from 'zod'
import { changeSchema } from '@/lib/domain/connector/view'
import type { Message } from '@/prisma-free-state/types'
import { FORMAT, randomId, revisionSchema } from './revision'

/** One event in the history topic. */
export const eventSchema = z.object({
  format: z.literal(FORMAT),
  id: z.string(),
  at: z.number(),
  cluster: z.string(),
  /** Empty for an event that concerns the whole cluster. */
  name: z.string(),
  /** Open-ended, so that a reader shows an action that it does not know as text. */
  action: z.string(),
  /** Null for the worker, and for an outside write. */
  actor: z.object({ id: z.string(), name: z.string() }).nullable(),
  /** Someone wrote to the registry topic directly: nobody has checked who, or against policy. */
  unverified: z.boolean().optional(),
  /** Who approved the actor's request for this change. */
  approver: z.object({ id: z.string(), name: z.string() }).optional(),
  approverComment: z.string().optional(),
  /** The id of the request that this event carries out, or is a step of. A step has neither `before` nor `after`. */
  request: z.string().optional(),
  comment: z.string().optional(),
  /** The connector's team, for an event that holds no record. */
  team: z.string().nullable().optional(),
  /** The keys that a step's request marks as secret. */
  markedSecret: z.array(z.string()).optional(),
  /** In place of records, with secrets already hidden. A rejection has those that it rejects. */
  changes: z.array(changeSchema).optional(),
  /** A sealed `OffsetPlan`: the offsets before this event, and what it asked of Connect. */
  offsets: z.string().optional(),
  /** The topics whose records the actor has looked at. */
  topics: z.array(z.string()).optional(),
  before: revisionSchema.nullable(),
  after: revisionSchema.nullable(),
})
export type HistoryEvent = z.infer<typeof eventSchema>

/** What the writer of an event says. One that changes no record has neither `before` nor `after`. */
export type NewEvent = Omit<HistoryEvent, 'format' | 'id' | 'at' | 'before' | 'after'> &
  Partial<Pick<HistoryEvent, 'id' | 'before' | 'after'>>

/** Of the actor, only the id and the name are stored. */
export function eventMessage(topic: string, { before = null, after = null, ...event }: NewEvent): Message {
  const actor = event.actor && { id: event.actor.id, name: event.actor.name }
  const whole: HistoryEvent = { format: FORMAT, id: randomId(), at: Date.now(), ...event, actor, before, after }
  return { topic, key: `${event.cluster}/${event.name}`, value: JSON.stringify(whole) }
}
