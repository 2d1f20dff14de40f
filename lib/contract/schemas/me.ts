import { z } from 'zod'

export const meSchema = z.object({
  id: z.string(),
  name: z.string(),
  roles: z.array(z.enum(['admin', 'reviewer', 'operator'])),
  teams: z.array(z.string()),
  expiresAt: z.string().nullable(),
})
