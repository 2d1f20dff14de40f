import { api } from '@/lib/http/api'
import { cardQuerySchema } from '@/lib/http/plugin-schemas'
import { readQuery } from '@/lib/http/read-request'
import { getCard } from '@/lib/registry/get-card'

export const GET = api<{ cluster: string; card: string }>(async ({ app, caller, params, request }) =>
  Response.json(await getCard(app, caller, params.cluster, params.card, readQuery(request, cardQuerySchema).binding)),
)
