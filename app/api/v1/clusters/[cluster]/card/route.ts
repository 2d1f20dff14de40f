import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { draftBody } from '@/lib/http/schemas'
import { matchCard } from '@/lib/registry/match-card'

export const POST = api<{ cluster: string }>(async ({ app, params, request }) => {
  const { config } = await readBody(request, draftBody)
  return Response.json({ match: (await matchCard(app, params.cluster, config)) ?? null })
})
