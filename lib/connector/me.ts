import { z } from 'zod'

export const meSchema = z.object({
  id: z.string().describe("Stable: `user:` and the provider's `sub`, or `token:` and a service token's name."),
  name: z.string().describe('What history shows.'),
  roles: z.array(z.enum(['admin', 'reviewer', 'operator'])),
  teams: z.array(z.string()).describe('The teams in which the caller is an engineer.'),
  expiresAt: z.string().nullable().describe('When the session or token ends. Null if it never does.'),
})
export type Me = z.infer<typeof meSchema>
