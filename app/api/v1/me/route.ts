import type { Me } from '@/lib/connector/me'
import { api } from '@/lib/http/api'

export const GET = api(({ caller: { id, name, roles, teams }, endsAt }) => {
  const expiresAt = id.startsWith('token:') ? null : new Date(endsAt).toISOString()
  return Response.json({ id, name, roles, teams, expiresAt } satisfies Me)
})
