import { z } from 'zod'

export const endSessionsSchema = z.strictObject({ id: z.string().min(1), comment: z.string().max(2000).optional() })
