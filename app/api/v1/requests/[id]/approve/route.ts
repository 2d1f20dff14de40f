import { approveBody } from '@/lib/contract/requests/review'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { approveRequest } from '@/lib/services/requests/approve'

export const POST = api<{ id: string }>(async ({ app, caller, params, request }) =>
  Response.json(await approveRequest(app, caller, params.id, await readBody(request, approveBody))),
)
