import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { releaseBody } from '@/lib/http/schemas'
import { releaseConnectors } from '@/lib/registry/adoption/release'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ items: await releaseConnectors(app, caller, await readBody(request, releaseBody)) }),
)
