import { z } from 'zod'
import { DEAD_LETTER_STATUSES } from '@/lib/contract/schemas/dead-letters'

const text = z.string().optional().catch(undefined)

export const deadLettersSearchSchema = z.object({
  status: z.enum(DEAD_LETTER_STATUSES).optional().catch(undefined),
  cause: text,
  cursor: text,
})
export type DeadLettersSearch = z.infer<typeof deadLettersSearchSchema>
