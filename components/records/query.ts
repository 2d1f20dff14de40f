import { z } from 'zod'

/** Values stay text, so that the server's answer can say what is wrong with one. */
const text = z.string().min(1).optional().catch(undefined)

export const recordsSearchSchema = z.object({
  topic: text,
  partition: text,
  offset: text,
  time: text,
  cursor: text,
  follow: z.literal('true').optional().catch(undefined),
})
export type RecordsSearch = z.infer<typeof recordsSearchSchema>
