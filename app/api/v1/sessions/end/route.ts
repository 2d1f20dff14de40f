import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { endSessionsSchema } from '@/lib/http/session-schemas'
import { endSessions } from '@/lib/registry/sessions/end'

export const POST = api(async ({ app, caller, request }) =>
  Response.json(await endSessions(app, caller, await readBody(request, endSessionsSchema))),
)
