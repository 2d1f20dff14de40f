import type { Me } from '@/lib/contract/schemas/me'
import { api } from '@/lib/entry/http/api'

export const GET = api(({ caller: { id, name, roles, teams }, endsAt }) => {
  const expiresAt = Number.isFinite(endsAt) ? new Date(endsAt).toISOString() : null
  return Response.json({ id, name, roles, teams, expiresAt } satisfies Me)
})
