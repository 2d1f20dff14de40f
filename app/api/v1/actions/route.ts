import { api } from '@/lib/http/api'
import { actionsBody } from '@/lib/http/operating-schemas'
import { readBody } from '@/lib/http/read-request'
import { actOnConnectors } from '@/lib/registry/act-on-connectors'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ items: await actOnConnectors(app, caller, await readBody(request, actionsBody)) }),
)
