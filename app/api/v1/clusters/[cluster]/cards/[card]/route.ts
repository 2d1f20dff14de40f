import { api } from '@/lib/http/api'
import { getCard } from '@/lib/registry/get-card'

export const GET = api<{ cluster: string; card: string }>(async ({ app, caller, params }) =>
  Response.json(await getCard(app, caller, params.cluster, params.card)),
)
