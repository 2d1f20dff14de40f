import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { rejectBody } from '@/lib/http/request-schemas'
import { rejectRequest } from '@/lib/registry/requests/settle'

export const POST = api<{ id: string }>(async ({ app, caller, params, request }) =>
  Response.json(await rejectRequest(app, caller, params.id, await readBody(request, rejectBody))),
)
