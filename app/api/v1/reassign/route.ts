import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { reassignBody } from '@/lib/http/schemas'
import { reassignConnectors } from '@/lib/registry/reassign-connectors'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ items: await reassignConnectors(app, caller, await readBody(request, reassignBody)) }),
)
