import { adoptSchema } from '@/lib/connector/adoption'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { adoptConnectors } from '@/lib/registry/adoption/adopt'

export const POST = api<{ cluster: string }>(async ({ app, caller, params, request }) =>
  Response.json(await adoptConnectors(app, caller, params.cluster, await readBody(request, adoptSchema))),
)
