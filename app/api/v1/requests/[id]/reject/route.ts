import { rejectBody } from '@/lib/contract/requests/review'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { rejectRequest } from '@/lib/services/requests/reject'

export const POST = api<{ id: string }>(async ({ app, caller, params, request }) =>
  Response.json(await rejectRequest(app, caller, params.id, await readBody(request, rejectBody))),
)
