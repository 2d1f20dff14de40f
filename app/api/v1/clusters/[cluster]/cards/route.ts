import { api } from '@/lib/http/api'
import { cardSummaries } from '@/lib/registry/get-card'

export const GET = api<{ cluster: string }>(({ app, caller, params }) => {
  const items = cardSummaries(app, caller, params.cluster)
  return Response.json({ items, total: items.length })
})
