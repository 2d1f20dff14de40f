import { z } from 'zod'
import { FORMAT } from './revision'

/** `notified/<cluster>/<webhook>/<connector|request>/<name or id>` in the status topic. */

/** One message. It holds our own words only, so it needs no sealing. */
const noticeSchema = z.object({
  /** The same in every try, so that a receiver can drop a repeat. */
  id: z.string(),
  at: z.number(),
  event: z.string(),
  connector: z.string(),
  team: z.string().nullable(),
  summary: z.string(),
  lag: z.number().optional(),
  request: z.string().optional(),
  count: z.number().optional(),
  warning: z.string().optional(),
})
export type Notice = z.infer<typeof noticeSchema>

/** What one webhook knows of one subject. There is no record while both lists are empty. */
export const notifiedSchema = z.object({
  format: z.literal(FORMAT),
  /** The conditions that have been announced and have not ended, such as `failed` or `stalled`. */
  standing: z.array(z.string()),
  /** Not yet accepted by the receiver, oldest first. */
  pending: z.array(noticeSchema),
  /** How many of the open dead letters it knows of, and when it was last told of any. */
  deadLetters: z.object({ count: z.number(), at: z.number() }).optional(),
})
export type Notified = z.infer<typeof notifiedSchema>

export interface Subject {
  kind: 'connector' | 'request'
  id: string
}

export const NOTIFIED_PREFIX = 'notified/'

export const notifiedKey = (cluster: string, webhook: string, { kind, id }: Subject): string =>
  `${NOTIFIED_PREFIX}${cluster}/${webhook}/${kind}/${id}`

export function splitNotifiedKey(key: string): { cluster: string; webhook: string; subject?: Subject } {
  const [, cluster = '', webhook = '', kind, ...id] = key.split('/')
  const subject = kind === 'connector' || kind === 'request' ? ({ kind, id: id.join('/') } as const) : undefined
  return { cluster, webhook, subject }
}
