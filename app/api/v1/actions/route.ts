import { actionsBody } from '@/lib/contract/requests/operating'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { actOnConnectors } from '@/lib/services/connectors/bulk-action'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ items: await actOnConnectors(app, caller, await readBody(request, actionsBody)) }),
)
