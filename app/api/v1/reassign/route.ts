import { reassignBody } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { reassignConnectors } from '@/lib/services/connectors/reassign'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ items: await reassignConnectors(app, caller, await readBody(request, reassignBody)) }),
)
