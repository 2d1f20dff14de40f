import { z } from 'zod'

/** From the best to the worst. */
export const RECHECKS = ['ok', 'overdue', 'no-id-token', 'no-refresh-token'] as const
export type Recheck = (typeof RECHECKS)[number]

/** Someone with a browser's session or a personal token. */
export const signedInSchema = z.object({
  id: z.string(),
  name: z.string(),
  roles: z.array(z.enum(['admin', 'reviewer', 'operator'])),
  teams: z.array(z.string()),
  sessions: z.int(),
  tokens: z.int(),
  signedInAt: z.iso.datetime(),
  expiresAt: z.iso.datetime(),
  checkedAt: z.iso.datetime(),
  recheck: z.enum(RECHECKS),
})
export type SignedIn = z.infer<typeof signedInSchema>

export const endedSchema = signedInSchema.pick({ sessions: true, tokens: true })
export type Ended = z.infer<typeof endedSchema>
