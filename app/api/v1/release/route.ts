import { releaseBody } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { releaseConnectors } from '@/lib/services/adoption/release'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ items: await releaseConnectors(app, caller, await readBody(request, releaseBody)) }),
)
