import { cardQuerySchema } from '@/lib/contract/requests/plugins'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { getCard } from '@/lib/services/cards/get'

export const GET = api<{ cluster: string; card: string }>(async ({ app, caller, params, request }) =>
  Response.json(await getCard(app, caller, params.cluster, params.card, readQuery(request, cardQuerySchema).binding)),
)
