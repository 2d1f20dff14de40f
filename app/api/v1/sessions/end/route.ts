import { endSessionsSchema } from '@/lib/contract/requests/sessions'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { endSessions } from '@/lib/services/sessions/end'

export const POST = api(async ({ app, caller, request }) =>
  Response.json(await endSessions(app, caller, await readBody(request, endSessionsSchema))),
)
