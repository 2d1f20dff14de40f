import { adoptSchema } from '@/lib/contract/schemas/adoption'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { adoptConnectors } from '@/lib/services/adoption/adopt'

export const POST = api<{ cluster: string }>(async ({ app, caller, params, request }) =>
  Response.json(await adoptConnectors(app, caller, params.cluster, await readBody(request, adoptSchema))),
)
