import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { approveBody } from '@/lib/http/request-schemas'
import { approveRequest } from '@/lib/registry/requests/approve'

export const POST = api<{ id: string }>(async ({ app, caller, params, request }) =>
  Response.json(await approveRequest(app, caller, params.id, await readBody(request, approveBody))),
)
