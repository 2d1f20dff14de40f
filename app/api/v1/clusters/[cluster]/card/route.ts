import { draftBody } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { matchCard } from '@/lib/services/cards/match'

export const POST = api<{ cluster: string }>(async ({ app, params, request }) => {
  const { config } = await readBody(request, draftBody)
  return Response.json({ match: (await matchCard(app, params.cluster, config)) ?? null })
})
