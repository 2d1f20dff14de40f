import { api } from '@/lib/entry/http/api'
import { cardSummaries } from '@/lib/services/cards/get'

export const GET = api<{ cluster: string }>(({ app, caller, params }) => {
  const items = cardSummaries(app, caller, params.cluster)
  return Response.json({ items, total: items.length })
})
